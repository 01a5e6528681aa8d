#pragma once

#include <span>
#include <string>

#include "command.h"

namespace vbproc::app {

/// For `vbproc --help`. `program` has the options that need no command.
[[nodiscard]] std::string program_help(const Command& program, std::span<const Command> commands);

/// For `vbproc COMMAND --help`.
[[nodiscard]] std::string command_help(const Command& command);

}  // namespace vbproc::app
