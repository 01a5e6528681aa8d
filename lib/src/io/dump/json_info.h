// All that a JSON mesh holds beside its vertices and indices, as members of an object. `inspect` reports the same.
#pragma once

#include "core/json_value.h"
#include "vbproc/mesh.h"

namespace vbproc {

/// The D3DVERTEXELEMENT9s, as `read_declaration` takes them.
[[nodiscard]] JsonValue declaration_as_json(const VertexLayout& layout);

/// `fvf`, `fvf_code` and `stride`; and `declaration`, where no FVF has these elements in this order.
[[nodiscard]] JsonValue layout_as_json(const VertexLayout& layout);

/// Those of `texcoord_index`, `viewport` and `fog_color` that the mesh has.
[[nodiscard]] JsonValue drawing_state_as_json(const MeshInfo& info);

/// Likewise `subsets` and `bones`.
[[nodiscard]] JsonValue parts_as_json(const MeshInfo& info);

/// Likewise `clip_union`, `clip_intersection` and `extents`. Every vertex must have been read.
[[nodiscard]] JsonValue clip_status_as_json(const MeshStream& mesh);

}  // namespace vbproc
