#pragma once

#include <span>
#include <string>

#include "command.h"

namespace vbproc::app {

/// A script for bash to source, which completes commands, options and their choices, and else file names.
[[nodiscard]] std::string bash_completion(const Command& program, std::span<const Command> commands);

}  // namespace vbproc::app
