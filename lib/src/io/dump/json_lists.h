// The two long lists of a JSON mesh, each in the pieces that `JsonCursor::take_list_in_pieces` cuts.
#pragma once

#include <span>
#include <string_view>

#include "io/dump/json_cursor.h"
#include "vbproc/mesh.h"

namespace vbproc {

using JsonPieces = std::span<const std::string_view>;

/// The elements that the keys of the first vertex name, if there is one. See `implied_layout`.
[[nodiscard]] std::vector<VertexElement> elements_of_first_vertex(const JsonText& source, JsonPieces vertices);

/// Fills the vertices and clip codes of `mesh`, which has its layout. Throws Error.
void read_json_vertices(const JsonText& source, JsonPieces vertices, Mesh& mesh);

/// Fills the indices of `mesh`, which has its vertices. Throws Error.
void read_json_indices(const JsonText& source, JsonPieces indices, Mesh& mesh);

}  // namespace vbproc
