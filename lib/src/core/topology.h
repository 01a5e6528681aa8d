// Turning the corners of a draw call into a triangle list.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "vbproc/buffer.h"

namespace vbproc {

/// D3DPRIMITIVETYPE, with its numbers.
enum class Topology : std::uint8_t {
    point_list = 1,
    line_list,
    line_strip,
    triangle_list,
    triangle_strip,
    triangle_fan
};

/// How many corners (indices, or vertices where there are none) it takes to draw this many primitives.
[[nodiscard]] constexpr std::uint64_t corner_count(Topology topology, std::uint64_t primitives) {
    if (primitives == 0) return 0;
    switch (topology) {
        case Topology::line_list:
            return 2 * primitives;
        case Topology::line_strip:
            return primitives + 1;
        case Topology::triangle_list:
            return 3 * primitives;
        case Topology::triangle_strip:
        case Topology::triangle_fan:
            return primitives + 2;
        default:
            return primitives;
    }
}

/// How many whole triangles these corners make; none for points and lines. A strip's degenerate ones count too.
[[nodiscard]] constexpr std::size_t triangle_count(Topology topology, std::size_t corners) {
    if (topology < Topology::triangle_list || corners < 3) return 0;
    return topology == Topology::triangle_list ? corners / 3 : corners - 2;
}

/// The corners of one triangle. All wind as the first does, and each starts at the corner that flat shading takes its
/// colour from. Direct3D and glTF agree on both.
[[nodiscard]] constexpr std::array<std::size_t, 3> triangle_corners(Topology topology, std::size_t triangle) {
    if (topology == Topology::triangle_fan) return {triangle + 1, triangle + 2, 0};
    if (topology == Topology::triangle_strip)
        return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
    return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
}

/// Adds the triangles of `corners` corners to `triangles`. `vertex_at(corner)` gives a corner's vertex index.
template <class VertexAt>
void append_triangles(Topology topology, std::size_t corners, VertexAt vertex_at, Buffer<std::uint32_t>& triangles) {
    const std::size_t count = triangle_count(topology, corners);
    std::size_t next = triangles.size();
    triangles.resize(next + 3 * count);
    for (std::size_t triangle = 0; triangle < count; ++triangle) {
        for (const std::size_t corner : triangle_corners(topology, triangle)) {
            triangles[next++] = static_cast<std::uint32_t>(vertex_at(corner));
        }
    }
}

}  // namespace vbproc
