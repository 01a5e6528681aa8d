#include "io/geometry/ear_clipping.h"

#include <vector>

#include "io/geometry/point_tree.h"

namespace vbproc {
namespace {

/// Clipping an ear changes only whether its two neighbours are ears, so each corner is tested about three times.
class EarClipper {
public:
    EarClipper(std::span<const PlanePoint> polygon, std::span<std::uint32_t> triangles)
        : points_(polygon), triangles_(triangles), ring_(polygon.size()), obstacles_(polygon) {
        const auto count = static_cast<std::uint32_t>(polygon.size());
        for (std::uint32_t i = 0; i < count; ++i)
            ring_[i] = {.before = (i + count - 1) % count, .after = (i + 1) % count};
        for (std::uint32_t i = 0; i < count; ++i) reconsider(i);
    }

    void run() {
        // Where the polygon touches itself, a clip may free a corner far away. That earns a few more rounds.
        std::size_t spare_tests = 2 * points_.size() + 1000;
        std::size_t left_at_last_round = points_.size();
        for (clip_queued(); corners_left() > 0; clip_queued()) {
            if (corners_left() < left_at_last_round && corners_left() <= spare_tests) {
                left_at_last_round = corners_left();
                spare_tests -= corners_left();
                for (std::size_t i = 0; i < corners_left(); ++i) reconsider(cursor_ = ring_[cursor_].after);
            } else {
                clip(cursor_);  // The polygon crosses itself, so no cut is right.
            }
        }
    }

private:
    struct Corner {
        std::uint32_t before = 0;
        std::uint32_t after = 0;
        std::size_t turn_in_queue = 0;  ///< Only its latest entry counts.
    };

    /// None, once the last triangle is written.
    std::size_t corners_left() const { return triangles_.empty() ? 0 : triangles_.size() / 3 + 2; }

    /// An ear that holds any corner holds one that is not convex, so only those are obstacles.
    void reconsider(std::uint32_t corner) {
        Corner& links = ring_[corner];
        obstacles_.set_present(corner, turn(points_[links.before], points_[corner], points_[links.after]) <= 0);
        links.turn_in_queue = queue_.size();
        queue_.push_back(corner);
    }

    /// Neighbours of a clipped ear go to the back, which keeps triangles small and so quick to test.
    void clip_queued() {
        for (; next_in_queue_ < queue_.size() && corners_left() > 0; ++next_in_queue_) {
            const std::uint32_t corner = queue_[next_in_queue_];
            if (ring_[corner].turn_in_queue == next_in_queue_ && is_ear(corner)) clip(corner);
        }
    }

    bool is_ear(std::uint32_t corner) const {
        const PlanePoint& a = points_[ring_[corner].before];
        const PlanePoint& b = points_[corner];
        const PlanePoint& c = points_[ring_[corner].after];
        const double area = turn(a, b, c);
        // A repeated corner or a spike can go at once. One on a straight edge waits until it gives a real triangle.
        if (area == 0) return (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) <= 0;
        return area > 0 && !obstacles_.any_inside({a, b, c});
    }

    void clip(std::uint32_t corner) {
        const std::uint32_t before = ring_[corner].before;
        const std::uint32_t after = ring_[corner].after;
        triangles_[0] = before;
        triangles_[1] = corner;
        triangles_[2] = after;
        triangles_ = triangles_.subspan(3);
        obstacles_.set_present(corner, false);
        ring_[before].after = after;
        ring_[after].before = before;
        reconsider(before);
        reconsider(after);
        cursor_ = ring_[after].after;
    }

    std::span<const PlanePoint> points_;
    std::span<std::uint32_t> triangles_;  ///< Those still to write.
    std::vector<Corner> ring_;
    PointTree obstacles_;
    std::vector<std::uint32_t> queue_;
    std::size_t next_in_queue_ = 0;
    std::uint32_t cursor_ = 0;  ///< Some corner that is still in the ring.
};

}  // namespace

void clip_ears(std::span<const PlanePoint> polygon, std::span<std::uint32_t> triangles) {
    EarClipper(polygon, triangles).run();
}

}  // namespace vbproc
