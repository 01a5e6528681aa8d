// One mesh, from its file to its dump.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "jobs/batch/dump_plan.h"
#include "jobs/batch/work_list.h"
#include "jobs/call_verdict.h"
#include "vbproc/clip.h"

namespace vbproc {

struct WrittenDump {
    bool changed = false;  ///< Else its files held these bytes already.
    std::size_t vertex_count = 0;
    std::size_t index_count = 0;
    std::optional<ClipStatus> clip;  ///< Empty if CLIPPING is off.
    std::uint32_t index_bits = 0;    ///< Of the index buffer, if there is one; `subsets` are its ranges.
    std::vector<Subset> subsets;
};

struct FittedCamera {
    Matrix view;
    Matrix projection;
};

/// What became of an asset, as far as it got. It holds no vertices.
struct AssetOutcome {
    Findings findings;  ///< After --ignore and --strict.
    std::optional<Error> failure;
    std::optional<CallVerdict> verdict;
    std::optional<FittedCamera> fitted;
    std::optional<WrittenDump> dump;
    std::vector<std::filesystem::path> side_files;
};

struct AssetTask {
    const BatchOptions& options;
    const WorkList& work;
    const Asset& asset;
    const DumpTarget* target;  ///< Null to check only.
    bool is_alone;             ///< Then it shows its own progress and details.

    [[nodiscard]] const AssetGroup& group() const { return work.groups[asset.group]; }
};

/// What goes wrong is in the outcome, not thrown. Many may run at once.
[[nodiscard]] AssetOutcome run_asset(const AssetTask& task, Job& job);

}  // namespace vbproc
