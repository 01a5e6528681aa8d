#pragma once

#include <span>

#include "jobs/batch/dump_plan.h"
#include "jobs/batch/work_list.h"

namespace vbproc {

/// Runs the shard's assets on all threads, and writes the report and the depfile in the assets' order.
/// `targets` has one for each asset; with none, the assets are only checked.
ExitStatus run_batch(const BatchOptions& options, const WorkList& work, std::span<const DumpTarget> targets, Job& job);

}  // namespace vbproc
