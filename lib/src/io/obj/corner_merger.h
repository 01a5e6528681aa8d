#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "io/geometry/id_table.h"
#include "io/obj/obj_chunk.h"

namespace vbproc::obj {

/// What tells apart the vertices at one position.
struct VertexDetail {
    std::uint32_t texcoord;
    std::uint32_t normal;
    std::uint32_t material;
    std::uint32_t next;  ///< An earlier vertex at the same position.
};

/// An OBJ's vertices as indices into its lists, in the order that faces first name them.
struct VertexKeys {
    Buffer<std::uint32_t> positions;
    Buffer<VertexDetail> details;  ///< Empty if vertices differ by position alone, as a scan's do.
};

/// Gives equal corners one vertex. It chains the vertices at each position, since faces that follow each other name
/// nearby positions: that stays in the cache, where a hash table would not.
class CornerMerger {
public:
    /// Indices past `most_positions` cannot be valid. They take no memory, and the first of them still gets a vertex.
    explicit CornerMerger(std::size_t most_positions) : most_positions_(most_positions) {}

    struct Batch {
        std::span<const Corner> corners;
        std::uint32_t material = 0;
        bool positions_only = false;
        std::size_t batches_to_come = 0;
    };
    /// Writes each corner's vertex to `vertices`.
    void merge(const Batch& batch, std::uint32_t* vertices);

    [[nodiscard]] const VertexKeys& keys() const { return keys_; }
    [[nodiscard]] VertexKeys take_keys() { return std::move(keys_); }

private:
    void merge_by_position(const Batch& batch, std::uint32_t* vertices, std::size_t known);
    void merge_in_detail(const Batch& batch, std::uint32_t* vertices, std::size_t known);
    std::uint32_t find_in_crowd(const Corner& corner, std::uint32_t material, std::uint32_t new_vertex);
    std::uint32_t& latest_at(std::uint32_t position_index);
    std::uint32_t& make_room_for(std::uint32_t position_index);

    std::size_t most_positions_;
    VertexKeys keys_;
    std::uint32_t first_material_ = 0;
    Buffer<std::uint32_t> latest_;  ///< For each position, the head of its chain.
    IdTable crowd_;                 ///< The vertices that found their position's chain full.
};

}  // namespace vbproc::obj
