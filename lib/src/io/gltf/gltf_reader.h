#pragma once

#include "io/mesh_reader.h"

namespace vbproc {

/// glTF 2.0, as JSON or as GLB.
MeshReader read_gltf;

}  // namespace vbproc
