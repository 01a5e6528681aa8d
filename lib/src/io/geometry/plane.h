#pragma once

namespace vbproc {

/// A corner of a flattened polygon. Products of floats' differences fit doubles, so signs are nearly always exact.
struct PlanePoint {
    double x = 0;
    double y = 0;

    bool operator==(const PlanePoint&) const = default;
};

/// Twice the triangle's area: positive if the way from a through b to c turns left.
[[nodiscard]] constexpr double turn(const PlanePoint& a, const PlanePoint& b, const PlanePoint& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

[[nodiscard]] constexpr double squared_distance(const PlanePoint& a, const PlanePoint& b) {
    return (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
}

struct PlaneBox {
    PlanePoint low;
    PlanePoint high;

    constexpr void include(const PlanePoint& point) {
        low = {point.x < low.x ? point.x : low.x, point.y < low.y ? point.y : low.y};
        high = {point.x > high.x ? point.x : high.x, point.y > high.y ? point.y : high.y};
    }
    [[nodiscard]] constexpr double width() const { return high.x - low.x; }
    [[nodiscard]] constexpr double height() const { return high.y - low.y; }
};

}  // namespace vbproc
