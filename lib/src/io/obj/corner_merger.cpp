#include "io/obj/corner_merger.h"

#include <algorithm>

#include "io/geometry/growth.h"

namespace vbproc::obj {
namespace {

constexpr std::uint32_t no_vertex = IdTable::none;
/// Without a bound, a fan round one position would take quadratic time.
constexpr std::size_t longest_chain = 12;

bool matches(const VertexDetail& detail, const Corner& corner, std::uint32_t material) {
    return ((detail.texcoord ^ corner[texcoord]) | (detail.normal ^ corner[normal]) | (detail.material ^ material)) ==
           0;
}

}  // namespace

inline std::uint32_t& CornerMerger::latest_at(std::uint32_t position_index) {
    return position_index < latest_.size() ? latest_[position_index] : make_room_for(position_index);
}

std::uint32_t& CornerMerger::make_room_for(std::uint32_t position_index) {
    constexpr std::size_t step = 1024;
    const std::size_t index = position_index <= most_positions_ ? position_index : 0;
    if (index >= latest_.size()) {
        const std::size_t size = latest_.size();
        const std::size_t added = index + step - size;
        if (size + added > latest_.capacity()) latest_.reserve(std::max(2 * (size + added), most_positions_ / 8));
        latest_.resize(size + added);
        std::fill_n(latest_.data() + size, added, no_vertex);
    }
    return latest_[index];
}

void CornerMerger::merge(const Batch& batch, std::uint32_t* vertices) {
    if (keys_.positions.empty()) first_material_ = batch.material;
    // There is room for every corner to be new, though in the long run about one in four is.
    const std::size_t count = keys_.positions.size();
    grow_by(keys_.positions, batch.corners.size(), batch.batches_to_come / 4);
    if (batch.positions_only && batch.material == first_material_ && keys_.details.empty()) {
        return merge_by_position(batch, vertices, count);
    }
    keys_.details.resize(count, {.material = first_material_, .next = no_vertex});
    grow_by(keys_.details, batch.corners.size(), batch.batches_to_come / 4);
    merge_in_detail(batch, vertices, count);
}

void CornerMerger::merge_by_position(const Batch& batch, std::uint32_t* vertices, std::size_t known) {
    auto count = static_cast<std::uint32_t>(known);
    std::uint32_t* const positions = keys_.positions.data();
    for (const Corner& corner : batch.corners) {
        std::uint32_t& latest = latest_at(corner[position]);
        if (latest == no_vertex) {
            positions[count] = corner[position];
            latest = count++;
        }
        *vertices++ = latest;
    }
    keys_.positions.resize(count);
}

void CornerMerger::merge_in_detail(const Batch& batch, std::uint32_t* vertices, std::size_t known) {
    auto count = static_cast<std::uint32_t>(known);
    std::uint32_t* const positions = keys_.positions.data();
    VertexDetail* const details = keys_.details.data();
    const std::uint32_t material = batch.material;
    for (const Corner& corner : batch.corners) {
        std::uint32_t& latest = latest_at(corner[position]);
        std::uint32_t vertex = latest;
        std::size_t passed = 0;
        for (; vertex != no_vertex && !matches(details[vertex], corner, material); ++passed)
            vertex = details[vertex].next;
        if (vertex == no_vertex) {
            const bool crowded = passed == longest_chain;
            vertex = crowded ? find_in_crowd(corner, material, count) : count;
            if (vertex == count) {
                positions[count] = corner[position];
                details[count++] = {corner[texcoord], corner[normal], material, latest};
                if (!crowded) latest = vertex;
            }
        }
        *vertices++ = vertex;
    }
    keys_.positions.resize(count);
    keys_.details.resize(count);
}

std::uint32_t CornerMerger::find_in_crowd(const Corner& corner, std::uint32_t material, std::uint32_t new_vertex) {
    // Indices that follow each other get neighbouring slots, which saves most cache misses.
    constexpr std::uint32_t group = 8;
    const std::uint32_t hash =
        IdTable::hash({corner[position], corner[texcoord] / group, corner[normal] / group, material / group}) +
        corner[texcoord] % group + corner[normal] % group + material % group;
    return crowd_.find_or_add(hash, new_vertex, [&](std::uint32_t vertex) {
        return keys_.positions[vertex] == corner[position] && matches(keys_.details[vertex], corner, material);
    });
}

}  // namespace vbproc::obj
