// Cuts primitives at the near and far planes, and at a guard band that keeps the rasteriser's integers in range.
#pragma once

#include <vector>

#include "diagnose/preview/corner.h"

namespace vbproc {

/// Samples either side of the origin. The largest picture fits with room to spare.
inline constexpr double guard_band = 1 << 18;

/// Whether the corner needs no clipping. One that is not finite does.
[[nodiscard]] inline bool is_drawable(const Corner& corner) {
    const double reach = guard_band * corner.w;
    return corner.w > 0 && corner.w < 1e38 && corner.z >= 0 && corner.z <= corner.w && corner.x >= -reach &&
           corner.x <= reach && corner.y >= -reach && corner.y <= reach;
}

/// Leaves the part of a point, a line or a convex polygon that can be drawn, which may be nothing.
void clip_polygon(std::vector<Corner>& polygon);

}  // namespace vbproc
