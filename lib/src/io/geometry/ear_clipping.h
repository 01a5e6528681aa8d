#pragma once

#include <cstdint>
#include <span>

#include "io/geometry/plane.h"

namespace vbproc {

/// Fills `triangles` with the corner numbers of n - 2 triangles. The polygon runs anticlockwise and is finite.
/// It may touch itself, as one with a slit to a hole does.
void clip_ears(std::span<const PlanePoint> polygon, std::span<std::uint32_t> triangles);

}  // namespace vbproc
