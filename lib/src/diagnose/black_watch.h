#pragma once

#include <atomic>

#include "vbproc/finding.h"
#include "vbproc/mesh.h"

namespace vbproc {

/// Passes lit vertices on, and sees whether any has a colour. The state alone cannot tell that a light is too far away
/// or behind the surface.
class BlackWatch final : public MeshStream {
public:
    explicit BlackWatch(const MeshStream& lit) : lit_(lit) {}

    /// A note if every vertex was black. Ask after all have been read.
    [[nodiscard]] Findings findings() const;

    [[nodiscard]] VertexChunk read_vertices(std::size_t first, std::size_t count, ChunkScratch& scratch) const override;

    [[nodiscard]] const MeshInfo& info() const override { return lit_.info(); }
    [[nodiscard]] std::size_t vertex_count() const override { return lit_.vertex_count(); }
    [[nodiscard]] std::size_t index_count() const override { return lit_.index_count(); }
    [[nodiscard]] bool has_clip_codes() const override { return lit_.has_clip_codes(); }
    [[nodiscard]] std::span<const std::uint32_t> read_indices(std::size_t first, std::size_t count,
                                                              ChunkScratch& scratch) const override {
        return lit_.read_indices(first, count, scratch);
    }
    [[nodiscard]] std::optional<ClipStatus> clip_status() const override { return lit_.clip_status(); }
    [[nodiscard]] std::vector<MaterialRun> material_runs() const override { return lit_.material_runs(); }

private:
    const MeshStream& lit_;
    mutable std::atomic<bool> seen_color_ = false;
};

}  // namespace vbproc
