#include "pipeline/kept_triangles.h"

#include <algorithm>

namespace vbproc {

KeptTriangles::KeptTriangles(const MeshStream& source, const CallRange& range)
    : source_(source), range_(range), all_(range.count == source.vertex_count()) {
    if (all_) return;
    ChunkScratch scratch;
    for (std::size_t first = 0; first < source.index_count(); first += chunk_index_count) {
        scratch.indices.clear();
        append_kept(first, std::min(chunk_index_count, source.index_count() - first), scratch);
        kept_before_chunk_.push_back(kept_before_chunk_.back() + scratch.indices.size());
    }
}

std::span<const std::uint32_t> KeptTriangles::read(std::size_t first, std::size_t count, ChunkScratch& scratch) const {
    if (all_) {
        const auto indices = source_.read_indices(first, count, scratch.inner());
        if (range_.dest == 0) return indices;
        scratch.indices.resize(count);
        std::ranges::transform(indices, scratch.indices.begin(), [&](std::uint32_t index) { return moved(index); });
        return scratch.indices;
    }
    std::size_t chunk = std::ranges::upper_bound(kept_before_chunk_, first) - kept_before_chunk_.begin() - 1;
    const std::size_t skipped = first - kept_before_chunk_[chunk];
    for (scratch.indices.clear(); scratch.indices.size() < skipped + count; ++chunk) {
        const std::size_t start = chunk * chunk_index_count;
        append_kept(start, std::min(chunk_index_count, source_.index_count() - start), scratch);
    }
    return std::span{scratch.indices}.subspan(skipped, count);
}

std::vector<Subset> KeptTriangles::subsets() const {
    std::vector<Subset> kept;
    Position position;
    for (const Subset& subset : source_.info().subsets) {
        const std::size_t first = kept_before(subset.first_index, position);
        const std::size_t end = kept_before(subset.first_index + subset.index_count, position);
        if (end > first) kept.push_back({.name = subset.name, .first_index = first, .index_count = end - first});
    }
    return kept;
}

std::size_t KeptTriangles::kept_before(std::size_t index, Position& position) const {
    if (all_) return index;
    index -= index % 3;
    const std::size_t chunk = index / chunk_index_count;
    if (position.index > index || position.index < chunk * chunk_index_count) {
        position.index = chunk * chunk_index_count;
        position.kept = kept_before_chunk_[chunk];
    }
    position.scratch.indices.clear();
    append_kept(position.index, index - position.index, position.scratch);
    position.index = index;
    return position.kept += position.scratch.indices.size();
}

std::uint32_t KeptTriangles::moved(std::uint32_t index) const {
    return static_cast<std::uint32_t>(index - range_.source + range_.dest);
}

void KeptTriangles::append_kept(std::size_t first, std::size_t count, ChunkScratch& scratch) const {
    const auto indices = source_.read_indices(first, count, scratch.inner());
    const auto inside = [&](std::uint32_t index) { return index - range_.source < range_.count; };
    for (std::size_t i = 0; i + 3 <= indices.size(); i += 3) {
        const auto triangle = indices.subspan(i, 3);
        if (!std::ranges::all_of(triangle, inside)) continue;
        for (const std::uint32_t index : triangle) scratch.indices.push_back(moved(index));
    }
}

}  // namespace vbproc
