#include "diagnose/preview/resolve.h"

#include <algorithm>
#include <cmath>

#include "diagnose/preview/clipper.h"

namespace vbproc {
namespace {

/// Neither black nor white, the two colours that a faulty state gives.
constexpr Color background = unpack_color(0xff4a5568);
constexpr Color relief_tint = unpack_color(0xff8c8c8c);

/// The smaller of the steps to the two neighbours, so that the edge of a nearer surface does not count as a slope.
float depth_step(const Band& band, std::int64_t x, std::int64_t y, std::int64_t dx, std::int64_t dy) {
    float least = Band::Sample::empty;
    for (const std::int64_t side : {-1, 1}) {
        const std::int64_t column = x + side * dx;
        const std::int64_t row = y + side * dy;
        if (column < 0 || column >= band.width() || row < 0 || row >= band.height()) continue;
        if (band.at(column, row).covered()) {
            least = std::min(least, std::abs(band.at(column, row).depth - band.at(x, y).depth));
        }
    }
    return least == Band::Sample::empty ? 0 : least;
}

Vec3 sample_color(const Band& band, std::int64_t x, std::int64_t y, std::optional<float> relief) {
    if (!band.at(x, y).covered()) return {background[0], background[1], background[2]};
    Vec3 color = band.at(x, y).color;
    if (relief) {
        const float across = depth_step(band, x, y, 1, 0) * *relief;
        const float down = depth_step(band, x, y, 0, 1) * *relief;
        const float turned_away = 1 - 1 / std::sqrt(1 + across * across + down * down);
        for (std::size_t i = 0; i < color.size(); ++i) color[i] += (relief_tint[i] - color[i]) * turned_away;
    }
    return color;
}

}  // namespace

float relief_scale(const Scene& scene, std::size_t vertex_count) {
    const SampleRect area = scene.scissor();
    std::array low{guard_band, guard_band, 1.0};
    std::array high{0.0, 0.0, 0.0};
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
        const Corner corner = scene.position(vertex);
        if (!is_drawable(corner)) continue;
        const std::array at{std::clamp(corner.x / corner.w, 0.0, static_cast<double>(area.right)),
                            std::clamp(corner.y / corner.w, 0.0, static_cast<double>(area.bottom)),
                            corner.z / corner.w};
        for (std::size_t axis = 0; axis < at.size(); ++axis) {
            low[axis] = std::min(low[axis], at[axis]);
            high[axis] = std::max(high[axis], at[axis]);
        }
    }
    // A smaller range of depths is rounding noise on a flat mesh.
    constexpr double least_depth = 1e-5;
    const double depth = high[2] - low[2];
    return depth < least_depth ? 0 : static_cast<float>(std::max(high[0] - low[0], high[1] - low[1]) / depth);
}

std::uint64_t resolve_band(const Band& band, std::uint32_t samples, std::optional<float> relief,
                           std::span<std::uint8_t> pixels) {
    const auto count = static_cast<float>(samples * samples);
    std::uint64_t covered_pixels = 0;
    auto out = pixels.begin();
    for (std::int64_t top = 0; top < band.height(); top += samples) {
        for (std::int64_t left = 0; left < band.width(); left += samples) {
            Vec3 sum{};
            bool covered = false;
            for (std::int64_t y = top; y < top + samples; ++y) {
                for (std::int64_t x = left; x < left + samples; ++x) {
                    const Vec3 color = sample_color(band, x, y, relief);
                    sum = {sum[0] + color[0], sum[1] + color[1], sum[2] + color[2]};
                    covered = covered || band.at(x, y).covered();
                }
            }
            const PackedColor packed = pack_color({sum[0] / count, sum[1] / count, sum[2] / count, 1});
            for (const int shift : {16, 8, 0}) *out++ = static_cast<std::uint8_t>(packed >> shift);
            covered_pixels += covered ? 1 : 0;
        }
    }
    return covered_pixels;
}

}  // namespace vbproc
