#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "vbproc/error.h"
#include "vbproc/matrix.h"

namespace vbproc {

inline constexpr std::size_t max_concave_corners = 100'000;

/// Cuts a polygon of n >= 3 corners into n - 2 triangles that keep its winding: a fan from corner 0 if it is convex,
/// else by ear clipping. `triangles` must hold 3 (n - 2) items, and gets corner numbers from 0 to n - 1.
/// A polygon that crosses itself or has no area still gives n - 2 triangles.
/// Returns false for a concave polygon past the limit.
[[nodiscard]] bool triangulate(std::span<const Vec3> corners, std::span<std::uint32_t> triangles);

/// What to throw when `triangulate` refuses.
[[nodiscard]] Error too_many_corners(std::size_t corners, Location where);

/// Whether the diagonal a-c lies inside the quad, so that `triangulate` gives the fan.
[[nodiscard]] bool quad_is_fan(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d);

}  // namespace vbproc
