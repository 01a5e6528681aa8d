#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "vbproc/commands/console.h"
#include "vbproc/commands/options.h"
#include "vbproc/compare.h"

namespace vbproc {

struct DiffOptions {
    std::filesystem::path a;  ///< Two files, or two folders.
    std::filesystem::path b;
    Tolerances tolerances;
    std::optional<std::string> fvf;  ///< Of a raw side; empty for the other side's.
    ReportOptions report;
};

/// Compares two dumps, or the dumps of the same names in two folders. There, a pair that cannot be read is reported and
/// does not stop the others.
ExitStatus run_diff(const DiffOptions& options, Console& console);

}  // namespace vbproc
