#pragma once

#include "io/mesh_reader.h"

namespace vbproc {

/// Stanford PLY: text, or binary in either byte order.
MeshReader read_ply;

}  // namespace vbproc
