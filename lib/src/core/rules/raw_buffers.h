#pragma once

#include <array>

#include "vbproc/finding.h"

namespace vbproc::rules {

inline constexpr Rule raw_leftover_bytes{
    .id = "raw-leftover-bytes",
    .severity = Severity::warning,
    .summary = "a raw buffer's size does not fit its stride",
    .why =
        "A vertex buffer holds a whole number of vertices. Bytes left over mean that the stride, the layout or the "
        "offset is probably wrong, and then every vertex but the first is misread.",
    .fix =
        "Give the true layout with --src-fvf or --src-decl, and --stride and --offset; `inspect --guess` ranks "
        "layouts.",
};

inline constexpr std::array raw_buffers_group{&raw_leftover_bytes};

}  // namespace vbproc::rules
