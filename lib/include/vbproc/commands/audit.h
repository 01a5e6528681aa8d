#pragma once

#include <filesystem>

#include "vbproc/commands/console.h"
#include "vbproc/commands/options.h"

namespace vbproc {

struct AuditOptions {
    std::filesystem::path capture;
    bool list = false;  ///< Judge nothing, and list the calls that `extract` takes.
    ReportOptions report;
};

/// Replays an apitrace capture and reports the rules that it breaks. One that is damaged is reported as far as it is
/// whole, and the job has failed; one that is only cut off has not.
ExitStatus run_audit(const AuditOptions& options, Console& console);

}  // namespace vbproc
