#pragma once

#include <filesystem>
#include <optional>

#include "vbproc/commands/console.h"
#include "vbproc/commands/options.h"
#include "vbproc/mesh_io.h"

namespace vbproc {

struct InspectOptions {
    std::filesystem::path file;
    std::optional<std::filesystem::path> output;  ///< `-` is stdout, as is a `format` with no output.
    std::optional<DumpFormat> format;             ///< Empty for that of the output's extension, or else vbd.
    bool write_indices = false;                   ///< A raw index buffer beside the output, as .ib.
    bool guess = false;                           ///< The file is a raw buffer of unknown layout.
    SourceOptions source;
    ReportOptions report;
};

/// Describes a mesh or a dump, writes it in another format, or ranks layouts for a raw buffer.
ExitStatus run_inspect(const InspectOptions& options, Console& console);

}  // namespace vbproc
