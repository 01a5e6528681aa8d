#pragma once

#include <cstdint>
#include <filesystem>

#include "vbproc/commands/console.h"
#include "vbproc/commands/options.h"

namespace vbproc {

struct ExtractOptions {
    std::filesystem::path capture;
    std::uint64_t call = 0;
    std::filesystem::path folder;  ///< Made if need be. No file in it is ever replaced.
    ReportOptions report;
};

/// Writes one call of an apitrace capture as a mesh and a state, with the runtime's own result where there is one.
ExitStatus run_extract(const ExtractOptions& options, Console& console);

}  // namespace vbproc
