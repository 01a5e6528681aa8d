// The parts of `diagnose_state`, a file each.
#pragma once

#include "vbproc/finding.h"
#include "vbproc/mesh.h"
#include "vbproc/plan.h"
#include "vbproc/render_state.h"

namespace vbproc {

struct Situation {
    const MeshInfo& mesh;
    const RenderState& state;
    const OutputPlan& plan;
    bool is_point_cloud = false;

    [[nodiscard]] bool lit() const { return plan.diffuse == ColorOrigin::lit; }
    [[nodiscard]] bool has_normals() const { return mesh.layout.find(DeclUsage::normal) != nullptr; }
};

/// Faults in single lights.
void check_lights(const Situation& situation, Findings& findings);
/// Lighting that leaves the mesh black.
void check_darkness(const Situation& situation, Findings& findings);
/// Normals that are missing or scaled.
void check_normals(const Situation& situation, Findings& findings);
/// Texcoords and blend data that the state reads and the source lacks.
void check_missing_inputs(const Situation& situation, Findings& findings);
/// Settings that do nothing for want of another.
void check_idle_settings(const Situation& situation, Findings& findings);

/// Whether red, green and blue are all zero.
[[nodiscard]] inline bool is_black(std::span<const float> color) {
    return color[0] == 0 && color[1] == 0 && color[2] == 0;
}

/// The source's colour that takes the place of a material's under this MATERIALSOURCE; null if there is none.
[[nodiscard]] inline const VertexElement* vertex_color_for(MaterialSource from, const VertexLayout& source,
                                                           const RenderState& state) {
    if (!state.color_vertex || from == MaterialSource::material) return nullptr;
    return source.find(DeclUsage::color, from == MaterialSource::color1 ? 0 : 1);
}

/// How many weights VERTEXBLEND reads from each vertex.
[[nodiscard]] inline std::uint32_t weights_read(const RenderState& state) {
    return state.vertex_blend <= VertexBlend::weights3 ? static_cast<std::uint32_t>(state.vertex_blend) : 0;
}

/// Whether each vertex is meant to name its world matrices.
[[nodiscard]] inline bool reads_blend_indices(const RenderState& state) {
    return state.indexed_blend && (weights_read(state) > 0 || state.vertex_blend == VertexBlend::weights0);
}

}  // namespace vbproc
