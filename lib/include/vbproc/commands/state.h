#pragma once

#include "vbproc/commands/console.h"
#include "vbproc/commands/options.h"

namespace vbproc {

struct StateCommandOptions {
    StateOptions state;         ///< With no file and no override, a commented starter is printed.
    bool only_changes = false;  ///< Leave out what has the device's default.
    bool origins = false;       ///< Say in a comment where each setting was written.
    bool schema = false;        ///< Print a JSON Schema of state files instead.
    ReportOptions report;
};

/// Prints the effective state as a file that loads again to the same result. Warnings go to stderr, so that it stays
/// one.
ExitStatus run_state(const StateCommandOptions& options, Console& console);

}  // namespace vbproc
