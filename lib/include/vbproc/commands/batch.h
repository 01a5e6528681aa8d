#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "vbproc/commands/options.h"

namespace vbproc {

/// The `index`-th of `count` disjoint shares of the work, from 1.
struct Shard {
    std::uint32_t index = 1;
    std::uint32_t count = 1;
};

/// What `process` and `check` have in common.
struct BatchOptions {
    /// Each is a file, a folder, or `@` and a file with a path on each line.
    std::vector<std::filesystem::path> inputs;
    std::optional<std::filesystem::path> manifest;
    Shard shard;
    std::optional<std::filesystem::path> depfile;
    /// Makes the depfile one rule for this target, in place of one for each dump.
    std::optional<std::filesystem::path> depfile_target;

    StateOptions state;
    CallOptions call;
    SourceOptions source;
    ReportOptions report;
};

}  // namespace vbproc
