// The options that `process` and `check` have in common.
#pragma once

#include "command.h"
#include "vbproc/commands/batch.h"

namespace vbproc::app {

/// The meshes, --manifest and --shard.
void add_input_options(Command& command, BatchOptions& options);

/// All the rest.
void add_batch_options(Command& command, BatchOptions& options);

}  // namespace vbproc::app
