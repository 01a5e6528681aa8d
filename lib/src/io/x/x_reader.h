#pragma once

#include "io/mesh_reader.h"

namespace vbproc {

/// DirectX .x: text, binary, or either with MSZIP.
MeshReader read_x;

}  // namespace vbproc
