#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "vbproc/buffer.h"
#include "vbproc/error.h"
#include "vbproc/matrix.h"

namespace vbproc {

/// Collects polygons as a triangle list before their positions are known: each goes in as a fan, and the few that
/// turn out to be concave are cut again in place.
class FaceList {
public:
    /// Fills the second argument with the positions of the vertices in the first. Threads call it at once.
    using Positions = std::function<void(std::span<const std::uint32_t>, std::span<Vec3>)>;
    /// Where the face is whose first triangle has this number.
    using FaceLocation = std::function<Location(std::size_t)>;

    void reserve(std::size_t triangles) { indices_.reserve(3 * triangles); }
    /// `corners` holds the vertices of one face after another, and `sizes` how many each has: at least 3.
    void add(std::span<const std::uint32_t> corners, std::span<const std::uint32_t> sizes,
             std::size_t batches_to_come = 0);

    [[nodiscard]] std::span<const std::uint32_t> indices() const { return indices_; }

    /// The finished triangle list. Throws Error for a concave polygon past the limit.
    [[nodiscard]] Buffer<std::uint32_t> triangulate(const Positions& positions, const FaceLocation& location) &&;

private:
    void cut_range(std::size_t first, std::size_t end, const Positions& positions, const FaceLocation& location);

    Buffer<std::uint32_t> indices_;
    /// For each triangle, 1 if it belongs to the same face as the one before. It ends with the last batch of polygons.
    Buffer<std::uint8_t> continues_;
};

}  // namespace vbproc
