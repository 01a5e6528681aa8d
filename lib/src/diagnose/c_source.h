#pragma once

#include <string>

#include "vbproc/vertex_layout.h"

namespace vbproc {

/// `struct Vertex` with its includes and a static_assert for each offset; it compiles as C11 and as C++.
/// Empty if no struct has this layout: there are no elements, or they overlap or are not aligned to 4 bytes.
[[nodiscard]] std::string c_struct_of(const VertexLayout& layout);

/// An array of D3DVERTEXELEMENT9, which needs d3d9.h.
[[nodiscard]] std::string c_declaration_of(const VertexLayout& layout);

}  // namespace vbproc
