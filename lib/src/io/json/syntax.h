// Parsers say what they expected. This says what the writer probably meant, and what to type instead.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace vbproc {

inline constexpr std::size_t max_json_depth = 256;

/// Throws Error, with line, column and help, for the first slip in `text`, or if it nests deeper than
/// `max_json_depth`. Comments are allowed. It takes one pass and builds nothing, so call it when any parser has
/// failed, or before one that has no depth limit.
void require_json_syntax(const std::string& file, std::string_view text);

/// The same for one value, `part`, that lies inside `text`, whose first line has the number `first_line`.
void require_json_syntax(const std::string& file, std::string_view text, std::string_view part,
                         std::uint64_t first_line = 1);

}  // namespace vbproc
