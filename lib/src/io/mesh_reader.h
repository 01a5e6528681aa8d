#pragma once

#include <memory>

#include "system/input_file.h"
#include "vbproc/mesh_io.h"

namespace vbproc {

/// What each format provides, with the contract of `open_mesh`.
using MeshReader = std::unique_ptr<MeshStream>(const InputFile& file, const ReadOptions& options, Findings& warnings);

/// As the public `open_mesh`, for a file that is open or only in memory.
MeshReader open_mesh;

}  // namespace vbproc
