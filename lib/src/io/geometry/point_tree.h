#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "io/geometry/plane.h"

namespace vbproc {

/// A k-d tree over fixed points that come and go. Unlike a grid, it stays quick for long thin triangles.
class PointTree {
public:
    using Triangle = std::array<PlanePoint, 3>;

    /// No point is present at first. There must be at least one, and all must be finite.
    explicit PointTree(std::span<const PlanePoint> points);

    void set_present(std::uint32_t point, bool present);
    /// Whether a present point lies in or on the anticlockwise triangle, anywhere but at its corners.
    [[nodiscard]] bool any_inside(const Triangle& triangle) const;

private:
    struct Entry {
        PlanePoint at;
        std::uint32_t point = 0;
        bool present = false;
    };
    /// Node i has the children 2i and 2i + 1, each with half of its entries. The root is node 1.
    struct Node {
        PlaneBox box;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::uint32_t present = 0;
    };
    struct Place {
        std::uint32_t entry = 0;
        std::uint32_t leaf = 0;
    };

    void build(std::uint32_t node, std::uint32_t first, std::uint32_t count);
    [[nodiscard]] bool search(std::uint32_t node, const Triangle& triangle, const PlaneBox& bounds) const;

    std::vector<Entry> entries_;
    std::vector<Node> nodes_;
    std::vector<Place> places_;  ///< For each point.
};

}  // namespace vbproc
