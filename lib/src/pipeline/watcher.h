#pragma once

#include "pipeline/block.h"
#include "vbproc/vertex_trace.h"

namespace vbproc {

/// Runs all stages on a block, one at a time, and notes after each what it made of the first vertex.
[[nodiscard]] VertexTrace watch_stages(const Program& program, Block& block);

}  // namespace vbproc
