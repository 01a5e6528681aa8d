#pragma once

#include <filesystem>
#include <optional>

#include "vbproc/commands/console.h"
#include "vbproc/commands/options.h"
#include "vbproc/preview.h"

namespace vbproc {

struct PreviewOptions {
    std::filesystem::path mesh;                   ///< Or a dump, which needs no state.
    std::optional<std::filesystem::path> output;  ///< Empty for the mesh's stem and `.png`, in the current folder.
    PreviewStyle style;
    StateOptions state;
    CallOptions call;
    SourceOptions source;
    ReportOptions report;
};

/// Processes a mesh, or takes a dump as it is, and writes a picture of it as PNG.
ExitStatus run_preview(const PreviewOptions& options, Console& console);

}  // namespace vbproc
