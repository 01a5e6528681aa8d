// Vertices as JSON: one shape for a mesh and for a dump.
#pragma once

#include "io/mesh_formats.h"
#include "io/mesh_reader.h"

namespace vbproc {

MeshReader read_json_mesh;
void write_json_mesh(const MeshStream& mesh, Sink& out);
[[nodiscard]] FileKind sniff_json_mesh(const InputFile& file);

}  // namespace vbproc
