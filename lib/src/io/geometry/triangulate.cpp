#include "io/geometry/triangulate.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/wide_math.h"
#include "io/geometry/ear_clipping.h"
#include "vbproc/buffer.h"

namespace vbproc {
namespace {

/// Normal to the triangle, and twice its area long.
inline WideVec3 area_vector(const Vec3& a, const Vec3& b, const Vec3& c) {
    return cross(widen(b) - widen(a), widen(c) - widen(a));
}

/// The polygon seen along the axis that it faces most, from the side where it runs anticlockwise.
/// Empty if it has no area or is not finite.
Buffer<PlanePoint> flatten(std::span<const Vec3> corners) {
    WideVec3 area;
    for (std::size_t i = 2; i < corners.size(); ++i) area = area + area_vector(corners[0], corners[i - 1], corners[i]);
    const std::array normal{area.x, area.y, area.z};
    const std::size_t facing =
        std::ranges::max_element(normal, {}, [](double value) { return std::abs(value); }) - normal.begin();
    if (normal[facing] == 0 || !std::isfinite(area.x + area.y + area.z)) return {};

    std::size_t x = (facing + 1) % 3;
    std::size_t y = (facing + 2) % 3;
    if (normal[facing] < 0) std::swap(x, y);
    Buffer<PlanePoint> points(corners.size());
    std::ranges::transform(corners, points.begin(), [&](const Vec3& at) { return PlanePoint{at[x], at[y]}; });
    return points;
}

/// How far a corner may be from where it was meant to be, after six decimals and then a float.
double rounding_error(std::span<const PlanePoint> points) {
    PlaneBox box{points[0], points[0]};
    for (const PlanePoint& point : points) box.include(point);
    const double largest = std::max({-box.low.x, -box.low.y, box.high.x, box.high.y});
    return 2e-6 * std::min(box.width(), box.height()) + 2e-7 * largest;
}

/// Rounding dents any circle that has enough corners, so dents no deeper than that do not count. Shallow dents may
/// add up to a deep one, so every second corner is tried again, then every fourth, and so on.
bool is_convex(std::span<const PlanePoint> points) {
    const double error = rounding_error(points);
    const double slack = error * error;
    Buffer<PlanePoint> ring;
    ring.reserve(points.size());
    for (const PlanePoint& point : points) {
        if (ring.empty() || squared_distance(ring.back(), point) > slack) ring.push_back(point);
    }
    if (squared_distance(ring.back(), ring.front()) <= slack) ring.pop_back();

    for (std::size_t count = ring.size(); count > 3; count = (count + 1) / 2) {
        PlanePoint before = ring[count - 2];
        PlanePoint corner = ring[count - 1];
        for (std::size_t i = 0; i < count; ++i) {
            const PlanePoint after = ring[i];
            const double area = turn(before, corner, after);
            if (area < 0 && area * area > slack * squared_distance(before, after)) return false;
            if (i % 2 == 0) ring[i / 2] = after;
            before = std::exchange(corner, after);
        }
    }
    return true;
}

void write_fan(std::uint32_t hub, std::size_t corners, std::span<std::uint32_t> triangles) {
    for (std::size_t i = 0; i + 2 < corners; ++i) {
        const std::size_t last = hub + i + 2;
        triangles[3 * i] = hub;
        triangles[3 * i + 1] = static_cast<std::uint32_t>(last - 1);
        triangles[3 * i + 2] = static_cast<std::uint32_t>(last == corners ? 0 : last);
    }
}

}  // namespace

bool quad_is_fan(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    const WideVec3 first = area_vector(a, b, c);
    const WideVec3 second = area_vector(a, c, d);
    // Neither half may face against the whole, which is their sum.
    const double agreement = dot(first, second);
    return !(agreement < 0 && agreement + std::min(dot(first, first), dot(second, second)) < 0);
}

bool triangulate(std::span<const Vec3> corners, std::span<std::uint32_t> triangles) {
    if (corners.size() <= 4) {
        const bool fan = corners.size() < 4 || quad_is_fan(corners[0], corners[1], corners[2], corners[3]);
        write_fan(fan ? 0 : 1, corners.size(), triangles);
        return true;
    }
    const Buffer<PlanePoint> points = flatten(corners);
    if (points.empty() || is_convex(points)) {
        write_fan(0, corners.size(), triangles);
        return true;
    }
    if (corners.size() > max_concave_corners) return false;
    clip_ears(points, triangles);
    return true;
}

Error too_many_corners(std::size_t corners, Location where) {
    return Error{fmt::format("a concave polygon has {} corners, and the limit is {}", corners, max_concave_corners),
                 std::move(where), "triangulate the model when you export it"};
}

}  // namespace vbproc
