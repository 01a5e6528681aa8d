#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "vbproc/finding.h"
#include "vbproc/fvf.h"
#include "vbproc/mesh.h"
#include "vbproc/render_state.h"
#include "vbproc/vertex_layout.h"

namespace vbproc {

/// Where a colour of the destination comes from.
enum class ColorOrigin : std::uint8_t {
    none,    ///< Nothing requires it.
    lit,     ///< Lighting computes it.
    copied,  ///< Lighting is off, and the source has it.
};

/// One required texcoord set of the destination.
struct PlannedSet {
    std::uint32_t size = 2;              ///< In floats.
    std::uint32_t input_set = 0;         ///< The source's set that it is made from, unless there is texgen.
    std::optional<std::uint32_t> stage;  ///< The stage that asked for it; empty in the pass-through layout.
    TexGen texgen = TexGen::passthru;
    bool transformed = false;

    [[nodiscard]] bool generated() const { return transformed || texgen != TexGen::passthru; }
};

/// The destination that ProcessVertices needs, why, and how to draw from it afterwards.
struct OutputPlan {
    Fvf required;
    TexcoordIndices texcoord_index;
    std::vector<PlannedSet> sets;
    ColorOrigin diffuse = ColorOrigin::none;
    ColorOrigin specular = ColorOrigin::none;
    bool fog = false;          ///< Vertex fog runs, and so SPECULAR is required.
    bool point_scale = false;  ///< A PSIZE in the destination is generated.
    bool remapped = false;     ///< The sets follow the stages, not the source.
    bool copying = true;       ///< DONOTCOPYDATA is not set.
    bool pretransformed = false;
};

/// Reads no vertices, so one plan serves every mesh of this layout and may be shared between threads.
/// Throws Error for a state past a limit or with an unknown texgen mode.
[[nodiscard]] OutputPlan plan_output(const VertexLayout& source, const RenderState& state);

/// Every rule that `given` breaks, in the order of the vertex's fields, each at the setting that caused the
/// requirement. A mismatch is an answer, not an exception: `given` is compatible unless `has_errors` says otherwise.
[[nodiscard]] Findings check_destination(Fvf given, const OutputPlan& plan, const VertexLayout& source,
                                         const RenderState& state);

}  // namespace vbproc
