#include "vbproc/clip.h"

#include <algorithm>

namespace vbproc {

void ClipTotals::merge(const ClipTotals& other) {
    vertex_count += other.vertex_count;
    outside_count += other.outside_count;
    any |= other.any;
    all &= other.all;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        low[axis] = std::min(low[axis], other.low[axis]);
        high[axis] = std::max(high[axis], other.high[axis]);
    }
}

ClipStatus ClipTotals::status() const {
    ClipStatus result{.clip_union = any, .clip_intersection = vertex_count == 0 ? ClipCode{0} : all};
    // Adding zero drops the sign of a zero, which depends on the order of merging.
    if (low[0] <= high[0]) result.extents = {low[0] + 0.0F, low[1] + 0.0F, high[0] + 0.0F, high[1] + 0.0F};
    return result;
}

}  // namespace vbproc
