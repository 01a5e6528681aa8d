#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "vbproc/commands/console.h"
#include "vbproc/commands/options.h"

namespace vbproc {

/// Exactly one of the first three must be given.
struct FvfOptions {
    std::vector<std::string> code;  ///< A number or flags; a shell may have cut it into words.
    std::optional<std::filesystem::path> declaration;
    std::optional<std::uint32_t> stride;
    ReportOptions report;
};

/// Describes an FVF or a declaration, in text that is also a C header; or lists the likely codes of a stride.
ExitStatus run_fvf(const FvfOptions& options, Console& console);

}  // namespace vbproc
