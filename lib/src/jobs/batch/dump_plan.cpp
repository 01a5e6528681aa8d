#include "jobs/batch/dump_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

#include "core/words.h"
#include "system/parallel.h"

namespace vbproc {
namespace {

DumpTarget claim_target(const ProcessOptions& options, const WorkList& work, const Asset& asset, Job& job) {
    DumpTarget target{.format = dump_format_for(options.format, options.output, job.console()),
                      .makes_folders = !options.output};
    const std::filesystem::path& out_dir = work.groups[asset.group].out_dir;
    const std::filesystem::path* const within = options.output ? nullptr : &out_dir;
    std::filesystem::path path =
        options.output ? *options.output : out_dir / std::string(asset.name).append(extension_of(target.format));
    target.dump = job.guard().claim_output(path, "the dump of " + asset.input.string(), within);
    if (!options.write_indices) return target;
    if (target.dump.is_direct()) {
        throw Error{"--write-indices puts a file beside the dump, so the dump must be a file too"};
    }
    target.indices =
        job.guard().claim_output(path.replace_extension(".ib"), "the indices of " + asset.input.string(), within);
    return target;
}

/// Nothing tells a glTF's buffer from an old raw dump but the glTF itself, and it must say so before any asset is
/// written, whichever comes first.
void discover_buffers(const WorkList& work) {
    parallel_for(work.assets.size(), [&](std::size_t index) {
        const std::filesystem::path& input = work.assets[index].input;
        if (!equal_ignoring_case(input.extension().string(), ".gltf")) return;
        try {
            Findings ignored;
            static_cast<void>(open_mesh(input, work.read_options, ignored));
        } catch (const std::exception&) {
            // It fails again in its turn, and is reported then.
        }
    });
}

bool replaces_raw_file(const DumpTarget& target) {
    return target.format == DumpFormat::raw && target.dump.status.type == platform::FileStatus::Type::regular;
}

}  // namespace

std::vector<DumpTarget> plan_dumps(const ProcessOptions& options, const WorkList& work, Job& job) {
    if (options.output && options.out_dir) throw Error{"-o and --out-dir both say where dumps go; keep one"};
    if (options.output && work.assets.size() > 1) {
        throw Error{
            fmt::format("-o names one dump, but there are {} meshes", work.assets.size()), {}, "give --out-dir"};
    }
    std::vector<DumpTarget> targets;
    targets.reserve(work.assets.size());
    for (const Asset& asset : work.assets) targets.push_back(claim_target(options, work, asset, job));

    // A single call may update its destination in place.
    const std::optional<std::filesystem::path>& earlier = options.batch.call.dest;
    if (earlier && targets.size() == 1) {
        targets.front().updates_dest = targets.front().dump.status.identity == platform::status_of(*earlier).identity;
    }
    if (earlier && !targets.front().updates_dest) job.guard().add_input(*earlier);
    if (targets.size() > 1 && std::ranges::any_of(targets, replaces_raw_file)) discover_buffers(work);
    parallel_ranges(targets.size(), 64, [&](std::size_t first, std::size_t count) {
        for (const DumpTarget& target : std::span{targets}.subspan(first, count)) {
            if (!target.updates_dest) job.guard().require_replaceable(target.dump);
            if (target.indices) job.guard().require_replaceable(*target.indices);
        }
    });
    return targets;
}

void make_folder(const std::filesystem::path& folder) {
    std::error_code error;
    if (!folder.empty()) std::filesystem::create_directories(folder, error);
    if (error) throw Error{"cannot create this folder: " + error.message(), {.file = folder.string()}};
}

}  // namespace vbproc
