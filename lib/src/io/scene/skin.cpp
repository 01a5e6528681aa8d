#include "io/scene/skin.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>
#include <utility>

namespace vbproc {
namespace {

/// Two parts reach one offset through different frames, and so with different rounding.
bool same_offset(const Matrix& a, const Matrix& b) {
    for (std::size_t row = 0; row < 4; ++row) {
        float largest = 0;
        float difference = 0;
        for (std::size_t column = 0; column < 4; ++column) {
            largest = std::max(largest, std::abs(a.rows[row][column]));
            difference = std::max(difference, std::abs(a.rows[row][column] - b.rows[row][column]));
        }
        if (difference > largest * 1e-5F) return false;
    }
    return true;
}

}  // namespace

void WeightCollector::add(std::size_t vertex, std::uint8_t bone, float weight) {
    if (weight == 0) return;
    auto& [weights, bones, trimmed] = vertices_[vertex];
    if (weight < 0 || !std::isfinite(weight)) {
        trimmed = true;
        return;
    }
    std::size_t slot = 0;
    while (slot < 3 && weights[slot] != 0 && bones[slot] != bone) ++slot;
    if (weights[slot] != 0 && bones[slot] != bone) {
        trimmed = true;
        if (weight <= weights[slot]) return;
        weights[slot] = 0;
    }
    weights[slot] += weight;
    bones[slot] = bone;
    for (; slot > 0 && weights[slot] > weights[slot - 1]; --slot) {
        std::swap(weights[slot], weights[slot - 1]);
        std::swap(bones[slot], bones[slot - 1]);
    }
}

void WeightCollector::move_into(Part& part) && {
    for (Influences& vertex : vertices_) {
        if (vertex.trimmed) ++part.trimmed_vertices;
        if (vertex.weights[0] == 0) {
            ++part.unweighted_vertices;
            vertex.weights[0] = 1;
        }
        const double sum = std::ranges::fold_left(vertex.weights, 0.0, std::plus{});
        for (float& weight : vertex.weights) weight = static_cast<float>(weight / sum);
    }
    const SharedBytes bytes = share_bytes(std::move(vertices_));
    part.add({{offsetof(Influences, weights), DeclType::float4, DeclUsage::blendweight}, bytes_per_vertex, bytes});
    part.add({{offsetof(Influences, bones), DeclType::ubyte4, DeclUsage::blendindices}, bytes_per_vertex, bytes});
}

std::uint8_t intern_bone(std::vector<Bone>& bones, const Bone& bone, const Location& model) {
    const auto known = std::ranges::find_if(
        bones, [&](const Bone& other) { return other.name == bone.name && same_offset(other.offset, bone.offset); });
    if (known != bones.end()) return static_cast<std::uint8_t>(known - bones.begin());
    if (bones.size() == max_world_matrices) throw too_many_bones(model);
    bones.push_back(bone);
    return static_cast<std::uint8_t>(bones.size() - 1);
}

Error too_many_bones(Location where) {
    return Error{fmt::format("the model has more bones than the limit of {}", max_world_matrices), std::move(where),
                 "each bone needs one of Direct3D's world matrices: split the model, or export fewer bones"};
}

}  // namespace vbproc
