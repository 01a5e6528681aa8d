// Comparing what users type, and wording what they are told. ASCII only, so that no locale matters.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "vbproc/spelling.h"

namespace vbproc {

[[nodiscard]] std::string to_lower(std::string_view text);
/// Without spaces, tabs and line ends at either end.
[[nodiscard]] std::string_view trim(std::string_view text);

/// Lower case with no underscores: two names are the same if their keys are.
[[nodiscard]] std::string name_key(std::string_view name);

/// A whole decimal or 0x-prefixed number that fits 32 bits.
[[nodiscard]] std::optional<std::uint32_t> parse_dword(std::string_view text);

/// "1 vertex", "2 vertices". With no plural given, an s is added.
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view singular, std::string_view plural = {});

/// "a", "a and b", "a, b and c".
[[nodiscard]] std::string listed(std::span<const std::string> items, std::string_view conjunction = "and");

/// A user's word in single quotes, cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view word);

}  // namespace vbproc
