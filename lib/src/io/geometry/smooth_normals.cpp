#include "io/geometry/smooth_normals.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "core/bytes.h"
#include "core/wide_math.h"
#include "io/geometry/id_table.h"
#include "system/parallel.h"

namespace vbproc {
namespace {

/// Good to 1e-7 (Abramowitz and Stegun, 4.4.46), and the same bits on every system, which libm's are not.
double arc_cosine(double cosine) {
    const double size = std::min(std::abs(cosine), 1.0);
    double sum = 0;
    for (const double term : {-0.0012624911, 0.0066700901, -0.0170881256, 0.0308918810, -0.0501743046, 0.0889789874,
                              -0.2145988016, 1.5707963050}) {
        sum = sum * size + term;
    }
    const double angle = sum * std::sqrt(1 - size);
    return cosine < 0 ? std::numbers::pi - angle : angle;
}

/// What a triangle adds to the normal at each corner; nothing if it has no area or is not finite.
std::array<Vec3, 3> corner_shares(const WideVec3& a, const WideVec3& b, const WideVec3& c) {
    const WideVec3 area = cross(b - a, c - a);
    const double size = length(area);
    if (size == 0 || !std::isfinite(size)) return {};
    const double ab = length(b - a);
    const double at_a = arc_cosine(dot(b - a, c - a) / (ab * length(c - a)));
    const double at_b = arc_cosine(dot(a - b, c - b) / (ab * length(c - b)));
    const WideVec3 normal = area * (1 / size);
    return {narrow(normal * at_a), narrow(normal * at_b), narrow(normal * (std::numbers::pi - at_a - at_b))};
}

/// For each vertex, the first one at its position. Texture seams and materials split vertices, but must not show.
template <class PositionOf>
Buffer<std::uint32_t> first_at_same_position(std::size_t count, PositionOf position_of) {
    Buffer<std::uint32_t> firsts(count);
    IdTable table;
    table.reserve(count);
    const auto bits = [&](std::uint32_t vertex) {
        const Vec3 at = position_of(vertex);
        return std::bit_cast<std::array<std::uint32_t, 3>>(Vec3{at[0] + 0.0F, at[1] + 0.0F, at[2] + 0.0F});  // -0 is 0.
    };
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
        const std::array key = bits(vertex);
        firsts[vertex] = table.find_or_add(IdTable::hash({key[0], key[1], key[2]}), vertex,
                                           [&](std::uint32_t other) { return bits(other) == key; });
    }
    return firsts;
}

}  // namespace

void fill_missing_normals(Mesh& mesh) {
    constexpr std::size_t step = 8192;
    const VertexLayout& layout = mesh.info.layout;
    const std::size_t stride = layout.stride;
    const std::byte* const positions = mesh.vertices.data() + layout.position()->offset;
    std::byte* const normals = mesh.vertices.data() + layout.find(DeclUsage::normal)->offset;
    const auto position_of = [&](std::size_t vertex) { return load_as<Vec3>(positions + vertex * stride); };
    const Buffer<std::uint32_t> firsts = first_at_same_position(mesh.vertex_count(), position_of);

    // Sums are taken in the triangles' order, so that their rounding does not depend on the threads.
    Buffer<Vec3> sums(mesh.vertex_count(), Vec3{});
    std::size_t corner = 0;
    parallel_ranges_in_order<Buffer<std::array<Vec3, 3>>>(
        mesh.indices.size() / 3, step,
        [&](std::size_t first, std::size_t count, Buffer<std::array<Vec3, 3>>& shares) {
            shares.resize(count);
            for (std::size_t i = 0; i < count; ++i) {
                const auto point = [&](std::size_t k) { return widen(position_of(mesh.indices[3 * (first + i) + k])); };
                shares[i] = corner_shares(point(0), point(1), point(2));
            }
        },
        [&](const Buffer<std::array<Vec3, 3>>& shares) {
            for (const std::array<Vec3, 3>& triangle : shares) {
                for (const Vec3& share : triangle) {
                    Vec3& sum = sums[firsts[mesh.indices[corner++]]];
                    sum = {sum[0] + share[0], sum[1] + share[1], sum[2] + share[2]};
                }
            }
        });

    parallel_ranges(mesh.vertex_count(), step, [&](std::size_t first, std::size_t count) {
        for (std::size_t vertex = first; vertex < first + count; ++vertex) {
            std::byte* const normal = normals + vertex * stride;
            if (load_as<Vec3>(normal) == Vec3{}) store_as(normal, unit(sums[firsts[vertex]]));
        }
    });
}

}  // namespace vbproc
