// The top level of a JSON mesh: its long lists as text, and all else as a tree.
#pragma once

#include <string_view>
#include <vector>

#include "io/dump/json_cursor.h"
#include "io/json/node.h"

namespace vbproc {

struct JsonOutline {
    JsonNode members;  ///< An object, in which "vertices" and "indices" are lists with no items.
    std::vector<std::string_view> vertices;
    std::vector<std::string_view> indices;
};

/// The text of `source` must outlive the result. Throws Error.
[[nodiscard]] JsonOutline read_json_outline(const JsonText& source);

}  // namespace vbproc
