// Matching what users type to Direct3D's names, in which letter case, underscores and prefixes are free.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "io/json/node.h"
#include "io/state/settings.h"

namespace vbproc {

[[nodiscard]] std::vector<std::string_view> all_names(const ValueNames& names);

/// The member of `group` that `member.key` names. Throws Error with the nearest name, or with the right section.
[[nodiscard]] const Setting& find_setting(const Setting& group, const JsonNode& member);

/// A number, a name, or for flags several of them joined by `|`, `+` or `,`. Throws Error.
[[nodiscard]] std::uint32_t read_named_value(const JsonNode& node, const ValueNames& names);

}  // namespace vbproc
