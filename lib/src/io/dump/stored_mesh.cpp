#include "io/dump/stored_mesh.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/words.h"

namespace vbproc {
namespace {

template <class T>
void read_items(const InputFile& file, std::uint64_t start, std::size_t first, std::size_t count, Buffer<T>& items) {
    items.resize(count);
    file.read(start + first * sizeof(T), std::as_writable_bytes(std::span{items}));
}

class StoredStream final : public MeshStream {
public:
    explicit StoredStream(StoredMesh mesh) : mesh_(std::move(mesh)) {}

    const MeshInfo& info() const override { return mesh_.info; }
    std::size_t vertex_count() const override { return mesh_.vertex_count; }
    std::size_t index_count() const override { return mesh_.indices ? mesh_.indices->count : 0; }
    bool has_clip_codes() const override { return mesh_.clip_offset.has_value(); }
    std::optional<ClipStatus> clip_status() const override { return mesh_.clip_status; }

    VertexChunk read_vertices(std::size_t first, std::size_t count, ChunkScratch& scratch) const override {
        if (count == 0) return {};
        const std::size_t stride = mesh_.info.layout.stride;
        const std::uint64_t start = mesh_.vertex_offset + first * stride;
        scratch.vertices.resize(count * stride);
        const std::span<std::byte> bytes{scratch.vertices};
        const std::size_t stored = std::min<std::uint64_t>(bytes.size(), mesh_.file.size() - start);
        mesh_.file.read(start, bytes.first(stored));
        std::ranges::fill(bytes.subspan(stored), std::byte{});
        if (!mesh_.clip_offset) return {.vertices = bytes};
        read_items(mesh_.file, *mesh_.clip_offset, first, count, scratch.clip_codes);
        return {bytes, scratch.clip_codes};
    }

    std::span<const std::uint32_t> read_indices(std::size_t first, std::size_t count,
                                                ChunkScratch& scratch) const override {
        if (count == 0) return {};
        const StoredIndices& stored = *mesh_.indices;
        if (stored.bits == 32) {
            read_items(stored.file, stored.offset, first, count, scratch.indices);
        } else {
            Buffer<std::uint16_t>& narrow = scratch.inner().clip_codes;
            read_items(stored.file, stored.offset, first, count, narrow);
            scratch.indices.resize(count);
            std::ranges::copy(narrow, scratch.indices.begin());
        }
        require_in_range(scratch.indices, first);
        return scratch.indices;
    }

private:
    void require_in_range(std::span<const std::uint32_t> indices, std::size_t first) const {
        std::uint32_t largest = 0;
        for (const std::uint32_t index : indices) largest = std::max(largest, index);
        if (largest < mesh_.vertex_count) return;
        const auto bad = std::ranges::find_if(indices, [&](std::uint32_t index) { return index >= vertex_count(); });
        const StoredIndices& stored = *mesh_.indices;
        const std::size_t number = first + (bad - indices.begin());
        throw Error{
            fmt::format("the index at byte {} is {}, but the mesh has {}", stored.offset + number * (stored.bits / 8),
                        *bad, counted(vertex_count(), "vertex", "vertices")),
            stored.file.location(), stored.help};
    }

    StoredMesh mesh_;
};

}  // namespace

std::unique_ptr<MeshStream> stream_of(StoredMesh mesh) {
    return std::make_unique<StoredStream>(std::move(mesh));
}

}  // namespace vbproc
