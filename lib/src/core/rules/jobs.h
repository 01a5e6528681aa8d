#pragma once

#include <array>

#include "vbproc/finding.h"

namespace vbproc::rules {

inline constexpr Rule job_failed{
    .id = "job-failed",
    .severity = Severity::error,
    .summary = "a file could not be read, processed or written",
    .why =
        "JUnit and SARIF reports list under this id what ends in exit status 2: a missing, malformed or empty input, "
        "a limit, or a failed write. The other files of a batch are still done, and this one keeps its old dump.",
    .fix = "Mend the cause that the message names.",
};

inline constexpr std::array jobs_group{&job_failed};

}  // namespace vbproc::rules
