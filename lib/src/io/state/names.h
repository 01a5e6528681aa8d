// Matching what users type to Direct3D's names, in which letter case, underscores and prefixes are free.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/json/node.h"
#include "io/state/settings.h"

namespace vbproc {

/// The `name_key` of `typed` without `prefix`, which may itself lack its "D3D": D3DFOG_LINEAR, FOG_LINEAR.
[[nodiscard]] std::string key_without_prefix(std::string_view typed, std::string_view prefix);

/// The member of `group` that `member.key` names. Throws Error with the nearest name, or with the right section.
[[nodiscard]] const Setting& find_setting(const Setting& group, const JsonNode& member);

/// A number, a name, or for flags several of them joined by `|`, `+` or `,`. Throws Error.
[[nodiscard]] std::uint32_t read_named_value(const JsonNode& node, const ValueNames& names);

}  // namespace vbproc
