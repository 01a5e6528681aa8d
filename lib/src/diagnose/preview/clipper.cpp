#include "diagnose/preview/clipper.h"

#include <algorithm>
#include <cmath>

namespace vbproc {
namespace {

constexpr std::size_t plane_count = 6;

/// Not negative on the side that is kept.
double distance_inside(const Corner& corner, std::size_t plane) {
    const double reach = guard_band * corner.w;
    const std::array<double, plane_count> distances{corner.z,         corner.w - corner.z, reach + corner.x,
                                                    reach - corner.x, reach + corner.y,    reach - corner.y};
    return distances[plane];
}

void clip_at_plane(std::vector<Corner>& polygon, std::size_t plane) {
    const std::size_t count = polygon.size();
    const std::size_t edges = count == 2 ? 1 : count;
    for (std::size_t i = 0; i < count; ++i) {
        const Corner here = polygon[i];
        const Corner next = polygon[(i + 1) % count];
        const double a = distance_inside(here, plane);
        const double b = distance_inside(next, plane);
        if (a >= 0) polygon.push_back(here);
        if (i >= edges || (a >= 0) == (b >= 0)) continue;
        // Always from the inside out, so that two triangles cut their shared edge at the same point.
        polygon.push_back(a >= 0 ? mix(here, next, a / (a - b)) : mix(next, here, b / (b - a)));
    }
    polygon.erase(polygon.begin(), polygon.begin() + static_cast<std::ptrdiff_t>(count));
}

}  // namespace

void clip_polygon(std::vector<Corner>& polygon) {
    if (std::ranges::all_of(polygon, is_drawable)) return;
    const auto finite = [](const Corner& corner) { return std::isfinite(corner.x + corner.y + corner.z + corner.w); };
    if (!std::ranges::all_of(polygon, finite)) polygon.clear();
    for (std::size_t plane = 0; plane < plane_count; ++plane) clip_at_plane(polygon, plane);
    // The planes meet at the eye, where no divide is possible; and near it, rounding can leave a corner outside.
    std::erase_if(polygon, [](const Corner& corner) {
        return corner.w <= 0 || std::max(std::abs(corner.x), std::abs(corner.y)) > 2 * guard_band * corner.w;
    });
}

}  // namespace vbproc
