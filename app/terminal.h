#pragma once

#include <memory>

#include "vbproc/commands/console.h"

namespace vbproc::app {

/// The console on stdout and stderr. Colour and the progress bar show only on a terminal, and NO_COLOR is heeded.
[[nodiscard]] std::unique_ptr<Console> open_terminal(Verbosity verbosity);

}  // namespace vbproc::app
