#pragma once

#include <span>
#include <string>

#include "command.h"

namespace vbproc::app {

/// "vbproc process MESH... [OPTIONS]".
[[nodiscard]] std::string usage_of(const Command& command);
/// "-s, --state FILE".
[[nodiscard]] std::string option_label(const Option& option);
/// With its choices, and whether it may be repeated.
[[nodiscard]] std::string option_help(const Option& option);

/// For `vbproc --help`. `program` has the options that need no command.
[[nodiscard]] std::string program_help(const Command& program, std::span<const Command> commands);

/// For `vbproc COMMAND --help`.
[[nodiscard]] std::string command_help(const Command& command);

}  // namespace vbproc::app
