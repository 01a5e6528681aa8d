#include <algorithm>
#include <cmath>
#include <limits>

#include "core/bytes.h"
#include "core/trigonometry.h"
#include "core/wide_math.h"
#include "system/parallel.h"
#include "vbproc/pipeline.h"

namespace vbproc {
namespace {

constexpr float fit_fov_degrees = 45;
constexpr double fit_margin = 1.05;

/// A state under which the pipeline writes each vertex's world x, y and z as its only texcoord set, and 1 / w as rhw.
RenderState world_position_state(const RenderState& state) {
    return {.worlds = state.worlds,
            .lighting = false,
            .clipping = false,
            .vertex_blend = state.vertex_blend,
            .indexed_blend = state.indexed_blend,
            .tween_factor = state.tween_factor,
            .stages = {{.texcoord_index = static_cast<std::uint32_t>(TexGen::position) << 16}},
            .call = {.flags = CallSettings::do_not_copy_data}};
}

/// Folds each finite world position into a copy of `empty` for its chunk, then the chunks into each other.
template <class Summary>
Summary summarize_positions(const MeshStream& placed, const Summary& empty) {
    struct Slot {
        ChunkScratch scratch;
        Summary summary;
    };
    const VertexLayout& layout = placed.info().layout;
    const std::size_t offset = layout.elements.back().offset;
    Summary whole = empty;
    parallel_ranges_in_order<Slot>(
        placed.vertex_count(), chunk_vertex_count(layout.stride),
        [&](std::size_t first, std::size_t count, Slot& slot) {
            const std::byte* vertices = placed.read_vertices(first, count, slot.scratch).vertices.data();
            Summary summary = empty;
            for (std::size_t i = 0; i < count; ++i) {
                const std::byte* vertex = vertices + i * layout.stride;
                const WideVec3 point = widen(load_as<Vec3>(vertex + offset)) * load_as<Vec4>(vertex)[3];
                if (std::isfinite(point.x + point.y + point.z)) summary.add(point);
            }
            slot.summary = summary;
        },
        [&](const Slot& slot) { whole.merge(slot.summary); });
    return whole;
}

struct FitBox {
    static constexpr double far_away = std::numeric_limits<double>::max();
    WideVec3 low{far_away, far_away, far_away};
    WideVec3 high{-far_away, -far_away, -far_away};

    void add(const WideVec3& point) { merge({point, point}); }
    void merge(const FitBox& other) {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y), std::min(low.z, other.low.z)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y), std::max(high.z, other.high.z)};
    }
};

struct FitSphere {
    WideVec3 center;
    double radius_squared = 0;

    void add(const WideVec3& point) { radius_squared = std::max(radius_squared, dot(point - center, point - center)); }
    void merge(const FitSphere& other) { radius_squared = std::max(radius_squared, other.radius_squared); }
};

}  // namespace

void fit_camera(const MeshStream& mesh, RenderState& state) {
    if (mesh.info().layout.pretransformed()) return;
    const auto placed = open_processed(mesh, world_position_state(state));
    const FitBox box = summarize_positions(*placed, FitBox{});
    const WideVec3 center = (box.low + box.high) * 0.5;
    const double measured = std::sqrt(summarize_positions(*placed, FitSphere{center}).radius_squared);
    // A speck far from the origin is framed no closer than floats can place the camera.
    const double radius = std::max(measured == 0 ? 1 : measured, length(center) * 0x1p-16) * fit_margin;

    const Viewport& viewport = state.viewport;
    const double aspect = viewport.width == 0 || viewport.height == 0 ? 1 : 1.0 * viewport.width / viewport.height;
    const auto [sine, cosine] = sin_cos_degrees(fit_fov_degrees / 2.0);
    // The sphere touches the nearer pair of side planes.
    const double slope = sine / cosine * std::min(aspect, 1.0);
    const double distance = radius * std::sqrt(1 + slope * slope) / slope;

    state.view = translation(narrow(WideVec3{0, 0, distance} - center));
    state.projection = perspective_fov(Handedness::left, fit_fov_degrees, static_cast<float>(aspect),
                                       static_cast<float>(distance - radius), static_cast<float>(distance + radius));
    state.origins["transforms.view"] = state.origins["transforms.projection"] = {.file = "--fit"};
}

}  // namespace vbproc
