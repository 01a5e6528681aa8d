// Skinning as the fixed-function pipeline has it: four weights for a vertex, and one list of bones for a mesh.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "io/scene/part.h"

namespace vbproc {

/// Gathers any number of weights for each vertex, and keeps the four largest.
class WeightCollector {
public:
    static constexpr std::size_t bytes_per_vertex = 24;

    explicit WeightCollector(std::size_t vertex_count) : vertices_(vertex_count, Influences{}) {}

    /// A weight of zero is nothing, and one that is negative or not finite is dropped.
    void add(std::size_t vertex, std::uint8_t bone, float weight);

    /// Gives the part blend weights that add up to 1, largest first, and their indices.
    void move_into(Part& part) &&;

private:
    struct Influences {
        Vec4 weights{};
        std::array<std::uint8_t, 4> bones{};
        bool trimmed = false;
    };
    static_assert(sizeof(Influences) == bytes_per_vertex);

    Buffer<Influences> vertices_;
};

/// The index of `bone` in `bones`, to which it is added if it is new. Parts that share a skeleton share its bones.
/// Throws Error at `model` past the limit.
std::uint8_t intern_bone(std::vector<Bone>& bones, const Bone& bone, const Location& model);

[[nodiscard]] Error too_many_bones(Location where);

}  // namespace vbproc
