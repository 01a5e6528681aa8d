#pragma once

#include <functional>
#include <map>
#include <string>

#include "core/json_value.h"
#include "vbproc/render_state.h"

namespace vbproc {

struct StateStyle {
    /// Leave out what has the device's default, unless it has a comment.
    bool only_changes = false;
    /// By path, as in RenderState::origins; sections and list items may have one too.
    std::map<std::string, std::string, std::less<>> comments;
};

/// A state file, whose `pretty()` text `read_state` reads back to a state that gives the same bytes.
[[nodiscard]] JsonValue state_json(const RenderState& state, const StateStyle& style = {});

}  // namespace vbproc
