// One row for each vertex, one column for each component.
#pragma once

#include "io/mesh_formats.h"
#include "io/mesh_reader.h"

namespace vbproc {

MeshReader read_csv;
void write_csv(const MeshStream& mesh, Sink& out);
[[nodiscard]] FileKind sniff_csv(const InputFile& file);

}  // namespace vbproc
