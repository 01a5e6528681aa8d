#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "vbproc/commands/console.h"
#include "vbproc/commands/options.h"

namespace vbproc {

struct ExplainOptions {
    std::filesystem::path mesh;
    std::optional<std::uint32_t> vertex;  ///< Its number in the mesh; empty for the first that the call processes.
    StateOptions state;
    CallOptions call;
    SourceOptions source;
    ReportOptions report;
};

/// Reports one vertex's way through every stage.
ExitStatus run_explain(const ExplainOptions& options, Console& console);

}  // namespace vbproc
