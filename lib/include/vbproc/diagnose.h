// What Direct3D leaves unsaid: why a destination is refused, and why a call that succeeds gives wrong vertices.
// Nothing here reads a vertex, and a sound state costs a few microseconds.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vbproc/clip.h"
#include "vbproc/finding.h"
#include "vbproc/mesh.h"
#include "vbproc/plan.h"
#include "vbproc/render_state.h"

namespace vbproc {

/// Warnings about a state as it applies to a mesh: black lighting, faulty lights, missing inputs, idle settings.
/// Only the layout and the subsets' materials of `mesh` are used. `check_destination` judges the destination.
/// `is_point_cloud` changes only the advice: normals cannot be generated without triangles.
[[nodiscard]] Findings diagnose_state(const MeshInfo& mesh, const RenderState& state, const OutputPlan& plan,
                                      bool is_point_cloud = false);

/// For a call with no earlier contents: warns of what DONOTCOPYDATA leaves zero in `dest`, a compatible destination.
[[nodiscard]] Findings diagnose_blank_destination(Fvf dest, const OutputPlan& plan, const VertexLayout& source,
                                                  const RenderState& state);

/// A note if some of the processed vertices are stored in clip space; a warning in its place if all are.
[[nodiscard]] Findings diagnose_clipping(const ClipTotals& totals, const OutputPlan& plan, const RenderState& state);

enum class MaterialOrigin : std::uint8_t { state, mesh, white_default };

/// Whose material lights the mesh, if it is lit.
[[nodiscard]] MaterialOrigin material_origin(const MeshInfo& mesh, const RenderState& state);
/// "the state", "the mesh", "the white default".
[[nodiscard]] std::string_view to_string(MaterialOrigin origin);

/// The two layouts side by side, with carets under what makes `given` incompatible. Lines are indented by two spaces,
/// and each ends in a newline.
[[nodiscard]] std::string compare_layouts(Fvf given, const OutputPlan& plan);

/// "create the buffer with 0x402c4, 44 bytes a vertex:", then the C expression on an indented line with no newline.
[[nodiscard]] std::string destination_help(const OutputPlan& plan);

/// The stage states to change before the dump is drawn, a sentence each; none if the state draws it as it stands.
[[nodiscard]] std::vector<std::string> drawing_notes(const OutputPlan& plan, const RenderState& state);

/// One element of the required FVF, and why it is there.
struct Requirement {
    VertexElement element;
    std::string reason;
    Location location;  ///< Of the setting that asks for it; empty for a default.
};

/// In the order of the vertex's fields.
[[nodiscard]] std::vector<Requirement> requirements(const OutputPlan& plan, const VertexLayout& source,
                                                    const RenderState& state);

/// The same as a table: name, type and offset, reason, place. Indented and ended as `compare_layouts` is.
[[nodiscard]] std::string requirements_table(const std::vector<Requirement>& required);

}  // namespace vbproc
