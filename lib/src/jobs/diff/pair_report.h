#pragma once

#include <optional>

#include "jobs/diff/dump_pairs.h"
#include "report/report.h"
#include "vbproc/compare.h"

namespace vbproc {

struct PairRules {
    Tolerances tolerances;
    std::optional<Fvf> raw_fvf;
};

/// The findings and the JSON of one pair, and a line of text on the outcome. Throws Error.
void report_pair(const DumpPair& pair, const PairRules& rules, Report& report);

}  // namespace vbproc
