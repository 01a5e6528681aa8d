#include "io/geometry/face_list.h"

#include <algorithm>
#include <utility>

#include "io/geometry/growth.h"
#include "io/geometry/triangulate.h"
#include "system/parallel.h"

namespace vbproc {

void FaceList::add(std::span<const std::uint32_t> corners, std::span<const std::uint32_t> sizes,
                   std::size_t batches_to_come) {
    const std::size_t triangles_before = indices_.size() / 3;
    const std::size_t triangles = corners.size() - 2 * sizes.size();
    std::uint32_t* index = grow_by(indices_, 3 * triangles, batches_to_come);
    if (triangles == sizes.size()) {
        std::copy_n(corners.data(), corners.size(), index);
        return;
    }
    continues_.resize(triangles_before, 0);
    std::uint8_t* continues = grow_by(continues_, triangles, batches_to_come);
    const std::uint32_t* face = corners.data();
    for (const std::uint32_t size : sizes) {
        for (std::uint32_t last = 2; last < size; ++last) {
            *index++ = face[0];
            *index++ = face[last - 1];
            *index++ = face[last];
            *continues++ = last > 2 ? 1 : 0;
        }
        face += size;
    }
}

Buffer<std::uint32_t> FaceList::triangulate(const Positions& positions, const FaceLocation& location) && {
    constexpr std::size_t triangles_per_task = 1UZ << 15;
    parallel_ranges(continues_.size(), triangles_per_task, [&](std::size_t first, std::size_t count) {
        cut_range(first, first + count, positions, location);
    });
    return std::move(indices_);
}

/// Takes the faces that start in the range, wherever they end.
void FaceList::cut_range(std::size_t first, std::size_t end, const Positions& positions, const FaceLocation& location) {
    Buffer<std::uint32_t> vertices;
    Buffer<Vec3> points;
    while (first < end && continues_[first] != 0) ++first;
    for (std::size_t triangles = 0; first < end; first += triangles) {
        triangles = 1;
        while (first + triangles < continues_.size() && continues_[first + triangles] != 0) ++triangles;
        if (triangles == 1) continue;

        const std::span<std::uint32_t> fan = std::span{indices_}.subspan(3 * first, 3 * triangles);
        vertices.resize(triangles + 2);
        points.resize(triangles + 2);
        vertices[0] = fan[0];
        vertices[1] = fan[1];
        for (std::size_t i = 0; i < triangles; ++i) vertices[i + 2] = fan[3 * i + 2];
        positions(vertices, points);
        if (triangles == 2 && quad_is_fan(points[0], points[1], points[2], points[3])) continue;
        if (!vbproc::triangulate(points, fan)) throw too_many_corners(points.size(), location(first));
        for (std::uint32_t& corner : fan) corner = vertices[corner];
    }
}

}  // namespace vbproc
