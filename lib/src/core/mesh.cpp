#include "vbproc/mesh.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "system/parallel.h"

namespace vbproc {
namespace {

class MemoryStream final : public MeshStream {
public:
    explicit MemoryStream(Mesh mesh) : mesh_(std::move(mesh)) {}

    const MeshInfo& info() const override { return mesh_.info; }
    std::size_t vertex_count() const override { return mesh_.vertex_count(); }
    std::size_t index_count() const override { return mesh_.indices.size(); }
    bool has_clip_codes() const override { return !mesh_.clip_codes.empty(); }
    std::optional<ClipStatus> clip_status() const override { return mesh_.clip_status; }

    VertexChunk read_vertices(std::size_t first, std::size_t count, ChunkScratch&) const override {
        const std::size_t stride = mesh_.info.layout.stride;
        VertexChunk chunk{.vertices = std::span{mesh_.vertices}.subspan(first * stride, count * stride)};
        if (has_clip_codes()) chunk.clip_codes = std::span{mesh_.clip_codes}.subspan(first, count);
        return chunk;
    }

    std::span<const std::uint32_t> read_indices(std::size_t first, std::size_t count, ChunkScratch&) const override {
        return std::span{mesh_.indices}.subspan(first, count);
    }

private:
    Mesh mesh_;
};

template <class T>
void copy_into(Buffer<T>& buffer, std::size_t first, std::span<const T> items) {
    if (!items.empty()) std::memcpy(buffer.data() + first, items.data(), items.size_bytes());
}

}  // namespace

std::vector<MaterialRun> MeshStream::material_runs() const {
    const std::vector<Subset>& subsets = info().subsets;
    if (std::ranges::none_of(subsets, [](const Subset& subset) { return subset.material.has_value(); })) return {};
    if (subsets.size() == 1) return {{0, 0}};

    Buffer<std::uint32_t> owners(vertex_count(), MaterialRun::no_subset);
    ChunkScratch scratch;
    for (auto number = static_cast<std::uint32_t>(subsets.size()); number-- > 0;) {
        const Subset& subset = subsets[number];
        for (std::size_t done = 0; done < subset.index_count; done += chunk_index_count) {
            const std::size_t count = std::min(chunk_index_count, subset.index_count - done);
            for (const std::uint32_t index : read_indices(subset.first_index + done, count, scratch)) {
                owners[index] = number;
            }
        }
    }

    std::vector<MaterialRun> runs;
    for (std::size_t vertex = 0; vertex < owners.size(); ++vertex) {
        if (runs.empty() || runs.back().subset != owners[vertex]) {
            runs.push_back({static_cast<std::uint32_t>(vertex), owners[vertex]});
        }
    }
    return runs;
}

std::size_t chunk_vertex_count(std::size_t stride) {
    constexpr std::size_t chunk_bytes = 256UZ << 10;
    constexpr std::size_t granule = 256;
    const std::size_t count = chunk_bytes / std::max<std::size_t>(stride, 16);
    return count > granule ? count / granule * granule : std::max<std::size_t>(count, 1);
}

std::unique_ptr<MeshStream> stream_of(Mesh mesh) {
    return std::make_unique<MemoryStream>(std::move(mesh));
}

Mesh load(const MeshStream& stream) {
    const std::size_t stride = stream.info().layout.stride;
    Mesh mesh{.info = stream.info(),
              .vertices = Buffer<std::byte>(stream.vertex_count() * stride),
              .indices = Buffer<std::uint32_t>(stream.index_count()),
              .clip_codes = Buffer<ClipCode>(stream.has_clip_codes() ? stream.vertex_count() : 0)};
    parallel_ranges_in_order<ChunkScratch>(
        stream.vertex_count(), chunk_vertex_count(stride),
        [&](std::size_t first, std::size_t count, ChunkScratch& scratch) {
            const VertexChunk chunk = stream.read_vertices(first, count, scratch);
            copy_into(mesh.vertices, first * stride, chunk.vertices);
            copy_into(mesh.clip_codes, first, chunk.clip_codes);
        },
        [](ChunkScratch&) {});
    parallel_ranges_in_order<ChunkScratch>(
        stream.index_count(), chunk_index_count,
        [&](std::size_t first, std::size_t count, ChunkScratch& scratch) {
            copy_into(mesh.indices, first, stream.read_indices(first, count, scratch));
        },
        [](ChunkScratch&) {});
    mesh.clip_status = stream.clip_status();
    return mesh;
}

}  // namespace vbproc
