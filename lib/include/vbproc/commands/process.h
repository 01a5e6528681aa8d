#pragma once

#include <filesystem>
#include <optional>

#include "vbproc/commands/batch.h"
#include "vbproc/commands/console.h"
#include "vbproc/mesh_io.h"

namespace vbproc {

struct ProcessOptions {
    BatchOptions batch;
    std::optional<std::filesystem::path> output;   ///< For a single mesh; `-` is stdout.
    std::optional<std::filesystem::path> out_dir;  ///< With neither, dumps go to the current folder.
    std::optional<DumpFormat> format;              ///< Empty for that of the output's extension, or else vbd.
    bool write_indices = false;                    ///< A raw index buffer beside each dump, as .ib.
};

/// Runs the pipeline on each mesh and writes its dump. A mesh that fails is reported, keeps its old dump and does not
/// stop the others. Throws Error, before anything is written, if an output would cost the user a file.
ExitStatus run_process(const ProcessOptions& options, Console& console);

}  // namespace vbproc
