// A mesh whose bulk data lies in files just as it does in memory, and so is read only as it is asked for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "system/input_file.h"
#include "vbproc/mesh.h"

namespace vbproc {

struct StoredIndices {
    InputFile file;
    std::uint64_t offset = 0;
    std::size_t count = 0;
    std::uint32_t bits = 32;  ///< 16 or 32.
    std::string help;         ///< For the Error about an index that is out of range.
};

struct StoredMesh {
    InputFile file;
    MeshInfo info;
    std::uint64_t vertex_offset = 0;
    std::size_t vertex_count = 0;  ///< The file may end before the last one's padding.
    std::optional<std::uint64_t> clip_offset;
    std::optional<StoredIndices> indices;
    std::optional<ClipStatus> clip_status;
};

/// Indices are checked as they are read.
[[nodiscard]] std::unique_ptr<MeshStream> stream_of(StoredMesh mesh);

}  // namespace vbproc
