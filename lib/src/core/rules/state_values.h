#pragma once

#include <array>

#include "vbproc/finding.h"

namespace vbproc::rules {

inline constexpr Rule color_suspicious{
    .id = "color-suspicious",
    .severity = Severity::warning,
    .summary = "a colour is valid, but is probably not the one that was meant",
    .why =
        "A D3DCOLOR is 0xAARRGGBB, so six digits leave its alpha 0. In a list, 1 is full: [255, 0, 0] is red 255 times "
        "over.",
    .fix = "Write all eight digits, as in \"0xffff0000\", or numbers from 0 to 1, as in [1, 0, 0].",
};

inline constexpr Rule float_looks_like_bits{
    .id = "float-looks-like-bits",
    .severity = Severity::warning,
    .summary = "a float is a huge whole number that is the bit pattern of an ordinary one",
    .why =
        "SetRenderState takes floats as DWORDs, so logs and debuggers show 1.0 as 1065353216. A state file takes the "
        "value itself.",
    .fix = "Write the float that the bits stand for.",
};

inline constexpr std::array state_values_group{&color_suspicious, &float_looks_like_bits};

}  // namespace vbproc::rules
