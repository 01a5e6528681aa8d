#pragma once

#include <span>
#include <string>

#include "command.h"

namespace vbproc::app {

/// vbproc(1), in roff. `program` has the options that need no command.
[[nodiscard]] std::string man_page(const Command& program, std::span<const Command> commands);

}  // namespace vbproc::app
