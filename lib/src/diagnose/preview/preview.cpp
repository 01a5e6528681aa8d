// The picture is drawn in bands of rows, each by one thread from the primitives that reach it.
#include "vbproc/preview.h"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "diagnose/preview/band.h"
#include "diagnose/preview/clipper.h"
#include "diagnose/preview/resolve.h"
#include "system/parallel.h"

namespace vbproc {
namespace {

constexpr std::size_t band_rows = 32;

/// The bands from `first` up to, and not including, `end`.
struct BandRange {
    std::uint16_t first;
    std::uint16_t end;
};

/// The dump's triangles, or its vertices as points.
class Primitives {
public:
    Primitives(const Mesh& dump, const Scene& scene, bool wireframe)
        : dump_(dump),
          scene_(scene),
          corners_(dump.indices.empty() ? 1 : 3),
          wireframe_(wireframe),
          reach_(corners_ == 1 ? dump.vertex_count() : dump.indices.size() / 3) {
        parallel_ranges(reach_.size(), 1UZ << 15, [&](std::size_t first, std::size_t count) {
            std::vector<Corner> polygon;
            for (std::size_t i = first; i < first + count; ++i) reach_[i] = bands_reached(i, polygon);
        });
    }

    void draw(std::size_t band_number, Band& band) const {
        std::vector<Corner> polygon;
        for (std::size_t i = 0; i < reach_.size(); ++i) {
            if (band_number < reach_[i].first || band_number >= reach_[i].end) continue;
            if (corners_ == 1) {
                band.draw_square(scene_.corner(i), scene_.point_size(i));
            } else if (wireframe_) {
                draw_edges(i, polygon, band);
            } else {
                draw_face(i, polygon, band);
            }
        }
    }

private:
    [[nodiscard]] std::size_t vertex(std::size_t primitive, std::size_t corner) const {
        return corners_ == 1 ? primitive : dump_.indices[3 * primitive + corner];
    }

    BandRange bands_reached(std::size_t primitive, std::vector<Corner>& polygon) const {
        polygon.clear();
        // A dump holds no distances to user planes, so only what lies wholly behind one can be left out.
        unsigned hidden = ~0U;
        for (std::size_t corner = 0; corner < corners_; ++corner) {
            polygon.push_back(scene_.position(vertex(primitive, corner)));
            hidden &= scene_.hidden_by(vertex(primitive, corner));
        }
        clip_polygon(polygon);
        if (hidden != 0 || polygon.empty()) return {0, 0};

        double top = guard_band;
        double bottom = -guard_band;
        for (const Corner& corner : polygon) {
            top = std::min(top, corner.y / corner.w);
            bottom = std::max(bottom, corner.y / corner.w);
        }
        constexpr double snapping = 0.01;
        const double line_width = wireframe_ ? scene_.samples() : 0;
        const double margin = (corners_ == 1 ? scene_.point_size(primitive) : line_width) / 2 + snapping;
        const double first_row = std::max(std::ceil(top - margin), 0.0);
        const double last_row = std::floor(bottom + margin);
        if (first_row > last_row) return {0, 0};
        const auto rows = static_cast<double>(band_rows * scene_.samples());
        return {static_cast<std::uint16_t>(first_row / rows), static_cast<std::uint16_t>(last_row / rows + 1)};
    }

    void draw_face(std::size_t triangle, std::vector<Corner>& polygon, Band& band) const {
        polygon.clear();
        for (std::size_t corner = 0; corner < 3; ++corner) polygon.push_back(scene_.corner(vertex(triangle, corner)));
        clip_polygon(polygon);
        for (std::size_t i = 2; i < polygon.size(); ++i) band.draw_triangle(polygon[0], polygon[i - 1], polygon[i]);
    }

    /// Each edge is clipped alone, so that a cut draws no edge of its own.
    void draw_edges(std::size_t triangle, std::vector<Corner>& line, Band& band) const {
        const std::array corners{scene_.corner(vertex(triangle, 0)), scene_.corner(vertex(triangle, 1)),
                                 scene_.corner(vertex(triangle, 2))};
        for (std::size_t edge = 0; edge < 3; ++edge) {
            line = {corners[edge], corners[(edge + 1) % 3]};
            clip_polygon(line);
            if (line.size() == 2) band.draw_line(line[0], line[1]);
        }
    }

    const Mesh& dump_;
    const Scene& scene_;
    std::size_t corners_;
    bool wireframe_;
    Buffer<BandRange> reach_;
};

}  // namespace

Picture draw_preview(const Mesh& dump, const PreviewStyle& style) {
    const Scene scene{dump, style};
    const Primitives primitives{dump, scene, style.wireframe};
    Picture picture{.size = scene.size(), .relief = scene.colorless() && !style.wireframe && !dump.indices.empty()};
    const auto relief = picture.relief ? std::optional{relief_scale(scene, dump.vertex_count())} : std::nullopt;

    const std::size_t row_bytes = 3UZ * picture.size.width;
    picture.pixels.resize(row_bytes * picture.size.height);
    std::atomic<std::uint64_t> covered = 0;
    parallel_ranges(picture.size.height, band_rows, [&](std::size_t top, std::size_t rows) {
        Band band{scene, static_cast<std::int64_t>(top * scene.samples()),
                  static_cast<std::int64_t>((top + rows) * scene.samples())};
        primitives.draw(top / band_rows, band);
        covered += resolve_band(band, scene.samples(), relief,
                                std::span{picture.pixels}.subspan(top * row_bytes, rows * row_bytes));
    });
    picture.covered_pixels = covered;
    return picture;
}

}  // namespace vbproc
