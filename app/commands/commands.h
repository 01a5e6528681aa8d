// Each command is defined in the file of its name.
#pragma once

#include <vector>

#include "command.h"

namespace vbproc::app {

[[nodiscard]] Command process_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command fvf_command();
[[nodiscard]] Command inspect_command();
[[nodiscard]] Command diff_command();
[[nodiscard]] Command explain_command();
[[nodiscard]] Command preview_command();
[[nodiscard]] Command state_command();
[[nodiscard]] Command rules_command();
[[nodiscard]] Command audit_command();
[[nodiscard]] Command extract_command();

/// In the order of the help.
[[nodiscard]] std::vector<Command> all_commands();

}  // namespace vbproc::app
