#pragma once

#include "io/mesh_reader.h"

namespace vbproc {

/// Wavefront OBJ, with the materials of its MTL files.
MeshReader read_obj;

}  // namespace vbproc
