#pragma once

#include <optional>
#include <vector>

#include "jobs/batch/work_list.h"
#include "jobs/file_guard.h"
#include "vbproc/commands/process.h"

namespace vbproc {

/// Where one asset's results go.
struct DumpTarget {
    DumpFormat format = DumpFormat::vbd;
    PlannedOutput dump;
    std::optional<PlannedOutput> indices;
    bool makes_folders = false;  ///< It is below an output folder, whose tree is ours to make.
    bool updates_dest = false;   ///< It is also --dest.
};

/// One for each asset of every shard, so that a clash shows on all machines. Writes nothing.
/// Throws Error if any output is not allowed.
[[nodiscard]] std::vector<DumpTarget> plan_dumps(const ProcessOptions& options, const WorkList& work, Job& job);

}  // namespace vbproc
