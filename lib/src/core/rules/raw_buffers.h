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

inline constexpr Rule raw_unlikely_stride{
    .id = "raw-unlikely-stride",
    .severity = Severity::note,
    .summary = "a raw buffer's bytes suit another stride better than its FVF's",
    .why =
        "A wrong stride can divide the buffer's size by chance. It then shows only in the values: normals are not of "
        "length 1, or colours and floats change places. This is a guess from a sample of the bytes.",
    .fix = "Give the true layout with --src-fvf; `inspect --guess` ranks layouts.",
};

inline constexpr std::array raw_buffers_group{&raw_leftover_bytes, &raw_unlikely_stride};

}  // namespace vbproc::rules
