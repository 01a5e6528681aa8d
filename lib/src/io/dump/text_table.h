#pragma once

#include "vbproc/mesh.h"
#include "vbproc/sink.h"

namespace vbproc {

/// A table for people, with six significant digits. It cannot be read again.
void write_text_table(const MeshStream& mesh, Sink& out);

}  // namespace vbproc
