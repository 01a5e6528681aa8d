#pragma once

#include <cstdint>
#include <set>
#include <utility>

#include "jobs/batch/asset_run.h"
#include "report/report.h"

namespace vbproc {

/// Words the outcomes of a batch for people: in detail for a mesh that is alone or with -v, else in a line each.
class AssetNarrator {
public:
    explicit AssetNarrator(Verbosity verbosity) : verbosity_(verbosity) {}

    /// Fills the text and the closing of `report`, which has its subject, findings and failure.
    void describe(const AssetTask& task, const AssetOutcome& outcome, Report& report);

private:
    Verbosity verbosity_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> mismatches_shown_;  ///< Given and required FVF.
};

}  // namespace vbproc
