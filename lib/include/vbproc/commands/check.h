#pragma once

#include "vbproc/commands/batch.h"
#include "vbproc/commands/console.h"

namespace vbproc {

struct CheckOptions {
    BatchOptions batch;  ///< With no inputs, the layout in `batch.source` stands in for a mesh.
};

/// Derives the destination FVF and the texcoord remapping for each mesh, and judges the given destination and the
/// state. It processes no vertex and writes no dump.
ExitStatus run_check(const CheckOptions& options, Console& console);

}  // namespace vbproc
