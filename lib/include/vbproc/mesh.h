#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vbproc/buffer.h"
#include "vbproc/clip.h"
#include "vbproc/render_state.h"
#include "vbproc/vertex_layout.h"

namespace vbproc {

inline constexpr std::size_t max_vertices = 0xffffffff;

/// A range of the index list that shares a material.
struct Subset {
    std::string name;
    std::size_t first_index = 0;
    std::size_t index_count = 0;
    std::optional<Material> material;

    bool operator==(const Subset&) const = default;
};

/// Blend index i names bone i. Its world matrix is `offset` times the bone's own transform.
struct Bone {
    std::string name;
    Matrix offset;

    bool operator==(const Bone&) const = default;
};

/// For each stage that is listed, the D3DTSS_TEXCOORDINDEX to draw a dump with; empty for one that is not live.
using TexcoordIndices = std::vector<std::optional<std::uint32_t>>;

/// All that a mesh or a dump holds beside its bulk data. A dump is a mesh with a POSITIONT.
struct MeshInfo {
    VertexLayout layout;
    std::vector<Subset> subsets;
    std::vector<Bone> bones;
    // Only dumps have these, and only in formats with room for them.
    std::optional<TexcoordIndices> texcoord_index;
    std::optional<Viewport> viewport;
    std::optional<PackedColor> fog_color;

    bool operator==(const MeshInfo&) const = default;
};

/// A mesh or a dump, whole in memory.
struct Mesh {
    MeshInfo info;
    Buffer<std::byte> vertices;     ///< A whole number of strides.
    Buffer<std::uint32_t> indices;  ///< A triangle list; empty for a point cloud.
    Buffer<ClipCode> clip_codes;    ///< One for each vertex, or none.
    std::optional<ClipStatus> clip_status;

    [[nodiscard]] std::size_t vertex_count() const {
        return info.layout.stride == 0 ? 0 : vertices.size() / info.layout.stride;
    }
    bool operator==(const Mesh&) const = default;
};

/// From `first_vertex` to the start of the next run, vertices are lit with the material of this subset.
struct MaterialRun {
    static constexpr std::uint32_t no_subset = 0xffffffff;

    std::uint32_t first_vertex = 0;
    std::uint32_t subset = no_subset;

    bool operator==(const MaterialRun&) const = default;
};

struct VertexChunk {
    std::span<const std::byte> vertices;   ///< A whole number of strides.
    std::span<const ClipCode> clip_codes;  ///< One for each vertex, or none.
};

/// Memory that a stream may fill to answer a read. Reuse one for each thread: fresh pages are slow.
struct ChunkScratch {
    Buffer<std::byte> vertices;
    Buffer<ClipCode> clip_codes;
    Buffer<std::uint32_t> indices;

    /// For a stream that reads from another.
    [[nodiscard]] ChunkScratch& inner() {
        if (!inner_) inner_ = std::make_unique<ChunkScratch>();
        return *inner_;
    }

private:
    std::unique_ptr<ChunkScratch> inner_;
};

/// A mesh or a dump that is read a range at a time, so that its size need not fit in memory: a file, a mesh in
/// memory, or the pipeline's output, which is computed as it is read. Any number of threads may read at once.
class MeshStream {
public:
    virtual ~MeshStream() = default;

    [[nodiscard]] virtual const MeshInfo& info() const = 0;
    [[nodiscard]] virtual std::size_t vertex_count() const = 0;
    [[nodiscard]] virtual std::size_t index_count() const = 0;
    [[nodiscard]] virtual bool has_clip_codes() const { return false; }

    /// The range must exist. The result lasts until `scratch` is used again or the stream ends. Throws Error.
    [[nodiscard]] virtual VertexChunk read_vertices(std::size_t first, std::size_t count,
                                                    ChunkScratch& scratch) const = 0;
    /// Likewise. Every index is below `vertex_count()`.
    [[nodiscard]] virtual std::span<const std::uint32_t> read_indices(std::size_t first, std::size_t count,
                                                                      ChunkScratch& scratch) const = 0;
    /// Ask after every vertex has been read: a stream that computes its vertices knows no sooner.
    [[nodiscard]] virtual std::optional<ClipStatus> clip_status() const { return std::nullopt; }
    /// In order, from vertex 0; empty if no subset has a material. A vertex belongs to the first subset that names it.
    [[nodiscard]] virtual std::vector<MaterialRun> material_runs() const;
};

/// How many vertices to read at a time, so that a chunk stays in the cache and a read's overhead does not show.
[[nodiscard]] std::size_t chunk_vertex_count(std::size_t stride);
/// Likewise for indices; a whole number of triangles.
inline constexpr std::size_t chunk_index_count = 3UZ << 15;

/// A stream that owns `mesh`, whose indices and subsets must be in range.
[[nodiscard]] std::unique_ptr<MeshStream> stream_of(Mesh mesh);
/// Reads all of a stream into memory.
[[nodiscard]] Mesh load(const MeshStream& stream);

}  // namespace vbproc
