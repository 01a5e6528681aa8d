#include "io/geometry/point_tree.h"

#include <algorithm>
#include <bit>

namespace vbproc {
namespace {

constexpr std::uint32_t leaf_size = 16;

bool overlap(const PlaneBox& a, const PlaneBox& b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

bool wholly_right_of(const PlanePoint& from, const PlanePoint& to, const PlaneBox& box) {
    const PlanePoint leftmost{to.y > from.y ? box.low.x : box.high.x, to.x > from.x ? box.high.y : box.low.y};
    return turn(from, to, leftmost) < 0;
}

bool is_corner_of(const PointTree::Triangle& triangle, const PlanePoint& point) {
    return point == triangle[0] || point == triangle[1] || point == triangle[2];
}

}  // namespace

PointTree::PointTree(std::span<const PlanePoint> points)
    : entries_(points.size()), nodes_(2 * std::bit_ceil(points.size() / leaf_size + 1)), places_(points.size()) {
    const auto count = static_cast<std::uint32_t>(points.size());
    for (std::uint32_t i = 0; i < count; ++i) entries_[i] = {.at = points[i], .point = i};
    build(1, 0, count);
}

void PointTree::build(std::uint32_t node, std::uint32_t first, std::uint32_t count) {
    const std::span<Entry> entries = std::span{entries_}.subspan(first, count);
    PlaneBox box{entries[0].at, entries[0].at};
    for (const Entry& entry : entries) box.include(entry.at);
    nodes_[node] = {.box = box, .first = first, .count = count};
    if (count <= leaf_size) {
        for (std::uint32_t i = 0; i < count; ++i) places_[entries[i].point] = {.entry = first + i, .leaf = node};
        return;
    }
    const std::uint32_t half = count / 2;
    const bool wide = box.width() > box.height();
    std::ranges::nth_element(entries, entries.begin() + half, {},
                             [wide](const Entry& entry) { return wide ? entry.at.x : entry.at.y; });
    build(2 * node, first, half);
    build(2 * node + 1, first + half, count - half);
}

void PointTree::set_present(std::uint32_t point, bool present) {
    const Place place = places_[point];
    if (entries_[place.entry].present == present) return;
    entries_[place.entry].present = present;
    for (std::uint32_t node = place.leaf; node > 0; node /= 2) nodes_[node].present += present ? 1 : -1;
}

bool PointTree::any_inside(const Triangle& triangle) const {
    PlaneBox bounds{triangle[0], triangle[0]};
    for (const PlanePoint& corner : triangle) bounds.include(corner);
    return search(1, triangle, bounds);
}

bool PointTree::search(std::uint32_t node, const Triangle& triangle, const PlaneBox& bounds) const {
    const auto& [box, first, count, present] = nodes_[node];
    const PlanePoint& a = triangle[0];
    const PlanePoint& b = triangle[1];
    const PlanePoint& c = triangle[2];
    if (present == 0 || !overlap(box, bounds)) return false;
    if (wholly_right_of(a, b, box) || wholly_right_of(b, c, box) || wholly_right_of(c, a, box)) return false;
    if (box.low == box.high && is_corner_of(triangle, box.low)) return false;
    if (count > leaf_size) return search(2 * node, triangle, bounds) || search(2 * node + 1, triangle, bounds);
    return std::ranges::any_of(std::span{entries_}.subspan(first, count), [&](const Entry& entry) {
        return entry.present && turn(c, a, entry.at) >= 0 && turn(a, b, entry.at) >= 0 && turn(b, c, entry.at) >= 0 &&
               !is_corner_of(triangle, entry.at);
    });
}

}  // namespace vbproc
