#pragma once

#include <filesystem>

#include "vbproc/mesh.h"
#include "vbproc/sink.h"

namespace vbproc {

/// A table for people, with six significant digits. It cannot be read again.
void write_text_table(const MeshStream& mesh, Sink& out);

/// Whether the file starts as such a table does. One that cannot be read does not.
[[nodiscard]] bool is_text_table(const std::filesystem::path& path);

}  // namespace vbproc
