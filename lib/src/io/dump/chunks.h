// Walking a stream in order, with the reading and the formatting spread over all threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "vbproc/mesh.h"

namespace vbproc {

/// Reads each vertex once, and hands the chunks to `take` one at a time.
void for_each_vertex_chunk(const MeshStream& mesh, const std::function<void(const VertexChunk&)>& take);

void for_each_index_chunk(const MeshStream& mesh, const std::function<void(std::span<const std::uint32_t>)>& take);

}  // namespace vbproc
