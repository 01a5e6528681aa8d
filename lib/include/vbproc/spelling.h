// Matching what users type against known names. ASCII only, so that no locale matters.
#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace vbproc {

[[nodiscard]] bool equal_ignoring_case(std::string_view a, std::string_view b);

/// The candidate that `typed` is most likely a slip for; empty if none is near.
[[nodiscard]] std::optional<std::string_view> nearest_name(std::string_view typed,
                                                           std::span<const std::string_view> candidates);

}  // namespace vbproc
