#include "jobs/batch/dump_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <span>
#include <system_error>
#include <utility>

#include "core/words.h"
#include "system/parallel.h"
#include "system/statuses.h"

namespace vbproc {
namespace {

std::vector<DumpTarget> claim_targets(const ProcessOptions& options, const WorkList& work, Job& job) {
    const DumpFormat format = dump_format_for(options.format, options.output, job.console());
    const auto path_of = [&](const Asset& asset) {
        if (options.output) return *options.output;
        return work.groups[asset.group].out_dir / std::string(asset.name).append(extension_of(format));
    };
    auto paths = work.assets | std::views::transform(path_of) | std::ranges::to<std::vector>();
    const std::vector statuses = statuses_of(paths);

    FileGuard& guard = job.guard();
    std::vector<DumpTarget> targets(paths.size(), {.format = format, .makes_folders = !options.output});
    for (auto [target, asset, path, status] : std::views::zip(targets, work.assets, paths, statuses)) {
        const std::filesystem::path* const within = options.output ? nullptr : &work.groups[asset.group].out_dir;
        target.dump = guard.claim_output(std::move(path), status, "the dump of " + asset.input.string(), within);
        if (!options.write_indices) continue;
        const std::filesystem::path indices = index_path_beside(target.dump);
        target.indices =
            guard.claim_output(indices, platform::status_of(indices), "the indices of " + asset.input.string(), within);
    }
    return targets;
}

bool is_gltf(const std::filesystem::path& mesh) {
    const std::string extension = to_lower(mesh.extension().string());
    return extension == ".gltf" || extension == ".glb";
}

/// Whether a file is there whose bytes do not show it to be ours.
bool replaces_unmarked_file(const DumpTarget& target) {
    const auto exists = [](const PlannedOutput& output) {
        return output.status.type == platform::FileStatus::Type::regular;
    };
    const bool is_unmarked = target.format == DumpFormat::raw || target.format == DumpFormat::text;
    return (is_unmarked && exists(target.dump)) || (target.indices && exists(*target.indices));
}

/// Only a mesh knows its side files, and it must tell the guard before any other asset's dump replaces one. That means
/// reading it twice, so it is done only where the guard would let such a file go.
void discover_side_files(const WorkList& work, std::span<const DumpTarget> targets, bool force) {
    const auto loses_file = [](const DumpTarget& target) { return !what_is_lost(target.dump).empty(); };
    const bool of_all = force && std::ranges::any_of(targets, loses_file);
    if (!of_all && std::ranges::none_of(targets, replaces_unmarked_file)) return;
    parallel_for(work.assets.size(), [&](std::size_t index) {
        const std::filesystem::path& input = work.assets[index].input;
        // A pipe can be read only once.
        std::error_code missing;
        if (!(of_all || is_gltf(input)) || !std::filesystem::is_regular_file(input, missing)) return;
        try {
            Findings ignored;
            static_cast<void>(open_mesh(input, work.read_options, ignored));
        } catch (const std::exception&) {
            // It fails again in its turn, and is reported then.
        }
    });
}

}  // namespace

std::vector<DumpTarget> plan_dumps(const ProcessOptions& options, const WorkList& work, Job& job) {
    if (options.output && options.out_dir) throw Error{"-o and --out-dir both say where dumps go; keep one"};
    if (options.output && work.assets.size() > 1) {
        throw Error{
            fmt::format("-o names one dump, but there are {} meshes", work.assets.size()), {}, "give --out-dir"};
    }
    std::vector<DumpTarget> targets = claim_targets(options, work, job);

    // A single call may update its destination in place.
    const std::optional<std::filesystem::path>& earlier = options.batch.call.dest;
    if (earlier && targets.size() == 1) {
        targets.front().updates_dest = targets.front().dump.status.identity == platform::status_of(*earlier).identity;
    }
    if (earlier && !targets.front().updates_dest) job.guard().add_input(*earlier);
    if (targets.size() > 1) discover_side_files(work, targets, options.batch.report.force);
    parallel_ranges(targets.size(), 64, [&](std::size_t first, std::size_t count) {
        for (const DumpTarget& target : std::span{targets}.subspan(first, count)) {
            if (!target.updates_dest) job.guard().require_replaceable(target.dump);
            if (target.indices) job.guard().require_replaceable(*target.indices);
        }
    });
    return targets;
}

}  // namespace vbproc
