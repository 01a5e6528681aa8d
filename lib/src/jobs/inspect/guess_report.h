#pragma once

#include "report/report.h"
#include "vbproc/commands/inspect.h"

namespace vbproc {

/// Fills the report of `inspect --guess`. Throws Error.
void report_guesses(const InspectOptions& options, Report& report);

}  // namespace vbproc
