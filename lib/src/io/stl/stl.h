#pragma once

#include "io/mesh_reader.h"

namespace vbproc {

/// STL, text or binary. Each facet gives three vertices of its own.
MeshReader read_stl;

}  // namespace vbproc
