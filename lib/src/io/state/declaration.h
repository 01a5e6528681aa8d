#pragma once

#include "io/json/node.h"
#include "vbproc/vertex_layout.h"

namespace vbproc {

/// As the public `read_declaration`, for a list that is part of another file.
[[nodiscard]] VertexLayout read_declaration(const JsonNode& root);

}  // namespace vbproc
