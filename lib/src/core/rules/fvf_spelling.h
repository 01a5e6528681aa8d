#pragma once

#include <array>

#include "vbproc/finding.h"

namespace vbproc::rules {

inline constexpr Rule fvf_flags_overlap{
    .id = "fvf-flags-overlap",
    .severity = Severity::warning,
    .summary = "FVF flags that share bits add up to another flag",
    .why =
        "The position types, the TEXn counts and each set's sizes are numbers in a bit field, not flags: "
        "TEX1|TEX2 is TEX3, and XYZ|XYZRHW is XYZB1.",
    .fix = "Name one position type, one TEXn for the number of sets, and one size for each set.",
};

inline constexpr Rule fvf_looks_hexadecimal{
    .id = "fvf-looks-hexadecimal",
    .severity = Severity::warning,
    .summary = "an FVF is unusable as a decimal number, and would do as a hexadecimal one",
    .why = "Debuggers and logs print FVF codes in hexadecimal, often with no prefix.",
    .fix = "Write 0x before the number.",
};

inline constexpr std::array fvf_spelling_group{&fvf_flags_overlap, &fvf_looks_hexadecimal};

}  // namespace vbproc::rules
