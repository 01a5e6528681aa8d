#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <vector>

#include "vbproc/mesh.h"

namespace vbproc {

/// The finite values that one component takes.
struct ValueRange {
    float low = std::numeric_limits<float>::infinity();
    float high = -std::numeric_limits<float>::infinity();

    [[nodiscard]] bool empty() const { return low > high; }
};

struct ElementSurvey {
    std::array<ValueRange, 4> ranges;  ///< Of the values as `read_element` gives them; blend indices as bytes.
    std::size_t non_finite = 0;        ///< Values, not vertices.
};

/// What only a pass over all vertices can tell.
struct Survey {
    std::vector<ElementSurvey> elements;  ///< In the order of the layout.
    std::size_t in_clip_space = 0;
};

/// Reads every vertex and index, so a mesh that it accepts can be read whole. Throws Error.
[[nodiscard]] Survey survey_of(const MeshStream& mesh);

}  // namespace vbproc
