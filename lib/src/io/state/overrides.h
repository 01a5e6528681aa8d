// The PATH=VALUE of --set.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "io/json/node.h"

namespace vbproc {

struct Override {
    std::vector<JsonNode> steps;  ///< The parts of the path, as members that have only a name.
    JsonNode value;               ///< A member called by the whole path.
};

/// The value is JSON, or else a string that needs no quotes. Throws Error.
[[nodiscard]] Override parse_override(const std::string& argument);

/// The position in a list that a step names. Throws Error if it is no number.
[[nodiscard]] std::size_t position_of(const JsonNode& step);

/// Whether a matrix is written as a builder, or as a list with some.
[[nodiscard]] bool holds_builders(const JsonNode& node);

/// Puts `value` where `steps` lead inside `node`. A step that names another builder starts that one afresh.
void replace_part(JsonNode& node, std::span<const JsonNode> steps, const JsonNode& value);

}  // namespace vbproc
