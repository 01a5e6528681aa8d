// Vertex and index buffers, byte for byte as Direct3D holds them.
#pragma once

#include "io/mesh_reader.h"

namespace vbproc {

MeshReader read_raw;
void write_raw(const MeshStream& mesh, Sink& out);

}  // namespace vbproc
