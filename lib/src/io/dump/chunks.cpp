#include "io/dump/chunks.h"

#include "system/parallel.h"

namespace vbproc {
namespace {

struct ChunkSlot {
    ChunkScratch scratch;
    VertexChunk vertices;
    std::span<const std::uint32_t> indices;
};

}  // namespace

void for_each_vertex_chunk(const MeshStream& mesh, const std::function<void(const VertexChunk&)>& take) {
    parallel_ranges_in_order<ChunkSlot>(
        mesh.vertex_count(), chunk_vertex_count(mesh.info().layout.stride),
        [&](std::size_t first, std::size_t count, ChunkSlot& slot) {
            slot.vertices = mesh.read_vertices(first, count, slot.scratch);
        },
        [&](const ChunkSlot& slot) { take(slot.vertices); });
}

void for_each_index_chunk(const MeshStream& mesh, const std::function<void(std::span<const std::uint32_t>)>& take) {
    parallel_ranges_in_order<ChunkSlot>(
        mesh.index_count(), chunk_index_count,
        [&](std::size_t first, std::size_t count, ChunkSlot& slot) {
            slot.indices = mesh.read_indices(first, count, slot.scratch);
        },
        [&](const ChunkSlot& slot) { take(slot.indices); });
}

}  // namespace vbproc
