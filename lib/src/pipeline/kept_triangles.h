#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "vbproc/mesh.h"

namespace vbproc {

/// Source vertices `source ..` go to `dest ..`.
struct CallRange {
    std::size_t source = 0;
    std::size_t dest = 0;
    std::size_t count = 0;
};

/// The source's triangles that lie wholly inside the range, numbered as in the destination.
class KeptTriangles {
public:
    KeptTriangles(const MeshStream& source, const CallRange& range);

    [[nodiscard]] std::size_t index_count() const { return all_ ? source_.index_count() : kept_before_chunk_.back(); }
    [[nodiscard]] std::span<const std::uint32_t> read(std::size_t first, std::size_t count,
                                                      ChunkScratch& scratch) const;
    /// The subsets' index ranges in the destination. They have no materials, since those have been applied.
    [[nodiscard]] std::vector<Subset> subsets() const;

private:
    /// Subsets usually come in order, so each count goes on from the last.
    struct Position {
        std::size_t index = 0;
        std::size_t kept = 0;
        ChunkScratch scratch;
    };

    std::size_t kept_before(std::size_t index, Position& position) const;
    [[nodiscard]] std::uint32_t moved(std::uint32_t index) const;
    void append_kept(std::size_t first, std::size_t count, ChunkScratch& scratch) const;

    const MeshStream& source_;
    CallRange range_;
    bool all_;
    /// Only the count before each chunk is stored, so that memory does not grow with the mesh.
    std::vector<std::size_t> kept_before_chunk_{0};
};

}  // namespace vbproc
