#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "jobs/job.h"
#include "vbproc/commands/batch.h"

namespace vbproc {

/// What the meshes of the command line share, or those of one job of a manifest.
struct AssetGroup {
    RenderState state;
    Findings warnings;              ///< About the state and the options.
    std::optional<Error> failure;   ///< Why a manifest job's state cannot be read; the other jobs still run.
    std::filesystem::path out_dir;  ///< Empty for the current folder.
    std::vector<std::filesystem::path> dependencies;  ///< The files that all its meshes depend on.
};

struct Asset {
    std::filesystem::path input;  ///< Empty for a layout that stands in for a mesh.
    std::string name;             ///< Its dump's path below the output folder, with `/` and without the extension.
    std::size_t group = 0;
};

struct WorkList {
    ReadOptions read_options;
    std::vector<AssetGroup> groups;
    std::vector<Asset> assets;  ///< Of all shards, in the order of the report.
};

/// Finds the meshes and reads the states, and tells the job's guard of every file. With no inputs and no manifest,
/// there is one group and no asset. Throws Error if they are given and hold no mesh.
[[nodiscard]] WorkList list_work(const BatchOptions& options, const std::filesystem::path& out_dir, Job& job);

/// Depends on the name alone, so that adding a file moves no other, on any machine.
[[nodiscard]] bool is_in_shard(std::string_view name, const Shard& shard);

}  // namespace vbproc
