// Our own binary format, which holds all of a mesh or a dump. docs/dumps.md gives it byte by byte.
#pragma once

#include "io/mesh_formats.h"
#include "io/mesh_reader.h"

namespace vbproc {

MeshReader read_vbd;
void write_vbd(const MeshStream& mesh, Sink& out);
[[nodiscard]] FileKind sniff_vbd(const InputFile& file);

}  // namespace vbproc
