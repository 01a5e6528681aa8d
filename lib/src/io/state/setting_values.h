// One setting's value, from JSON and to it.
#pragma once

#include "core/json_value.h"
#include "io/json/node.h"
#include "io/state/settings.h"
#include "vbproc/finding.h"

namespace vbproc {

/// Throws Error if `node` is no value for `setting`, which is no container.
[[nodiscard]] SettingValue read_setting(const Setting& setting, const JsonNode& node, Findings& warnings);

/// What `read_setting` reads back to the same value.
[[nodiscard]] JsonValue setting_json(const Setting& setting, const SettingValue& value);

}  // namespace vbproc
