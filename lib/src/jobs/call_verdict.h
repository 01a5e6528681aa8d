#pragma once

#include <optional>

#include "vbproc/diagnose.h"
#include "vbproc/finding.h"
#include "vbproc/mesh.h"
#include "vbproc/plan.h"
#include "vbproc/render_state.h"

namespace vbproc {

/// What can be said of a ProcessVertices call before any vertex is read.
struct CallVerdict {
    VertexLayout source;
    OutputPlan plan;
    Fvf dest;
    bool dest_is_given = false;  ///< By the state, an option or the earlier contents; else it is derived.
    bool compatible = true;
    std::optional<MaterialOrigin> material;  ///< Empty if nothing is lit.
};

/// Adds the destination's broken rules and the state's warnings to `findings`. `earlier` may be null.
/// Throws Error if it contradicts the state's destination FVF, and as `plan_output` does.
[[nodiscard]] CallVerdict judge_call(const MeshStream& mesh, const RenderState& state, const MeshStream* earlier,
                                     Findings& findings);

}  // namespace vbproc
