#include "jobs/batch/work_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <system_error>
#include <unordered_set>
#include <utility>

#include "core/words.h"
#include "jobs/batch/folder_walk.h"
#include "jobs/batch/manifest.h"
#include "jobs/batch/path_pattern.h"
#include "system/statuses.h"

namespace vbproc {
namespace {

constexpr std::string_view what_a_walk_takes =
    "folders and patterns give the OBJ, .x, glTF, PLY and STL files, the .vbd, .json and .csv files that are no dumps, "
    "and with --src-fvf or --src-decl the .raw and .bin files";

std::string without_extension(std::string path) {
    const std::size_t dot = path.rfind('.');
    if (dot != std::string::npos && dot > path.rfind('/') + 1) path.resize(dot);
    return path;
}

class WorkLister {
public:
    WorkLister(const BatchOptions& options, std::filesystem::path out_dir, Job& job)
        : options_(options), out_dir_(std::move(out_dir)), job_(job) {
        work_.read_options = job.read_options(options.source, option_warnings_);
        walk_.takes_raw = work_.read_options.raw_layout.has_value();
        if (!out_dir_.empty()) walk_.skipped.push_back(out_dir_);
    }

    WorkList run() {
        std::vector<ManifestJob> jobs;
        if (options_.manifest) jobs = read_manifest(*options_.manifest);
        for (const ManifestJob& job : jobs) {
            if (job.out_dir) walk_.skipped.push_back(*job.out_dir);
        }
        if (!options_.manifest || !options_.inputs.empty()) add_command_line();
        for (const ManifestJob& job : jobs) add_manifest_job(job, *options_.manifest);

        if (work_.assets.empty() && (options_.manifest || !options_.inputs.empty())) {
            const std::filesystem::path& named = options_.manifest ? *options_.manifest : options_.inputs.front();
            throw Error{"there is no mesh here", {.file = named.string()}, std::string(what_a_walk_takes)};
        }
        for (const AssetGroup& group : work_.groups) {
            for (const std::filesystem::path& file : group.dependencies) job_.guard().add_input(file);
        }
        return std::move(work_);
    }

private:
    AssetGroup& start_group(const StateOptions& state, const std::filesystem::path& out_dir) {
        AssetGroup& group = work_.groups.emplace_back();
        group.warnings = option_warnings_;
        group.out_dir = out_dir;
        group.dependencies = state.files;
        if (options_.source.declaration) group.dependencies.push_back(*options_.source.declaration);
        return group;
    }

    void add_command_line() {
        AssetGroup& group = start_group(options_.state, out_dir_);
        group.state = job_.load_state(options_.state, options_.call, group.warnings);
        std::vector<std::filesystem::path> paths;
        for (const std::filesystem::path& input : options_.inputs) {
            if (const std::string text = input.string(); text.starts_with('@')) {
                paths.append_range(read_path_list(group.dependencies.emplace_back(text.substr(1))));
            } else {
                paths.push_back(input);
            }
        }
        add_files_and_folders(std::move(paths));
    }

    void add_manifest_job(const ManifestJob& job, const std::filesystem::path& manifest) {
        StateOptions state = options_.state;
        state.files.insert(state.files.begin(), job.states.begin(), job.states.end());
        AssetGroup& group = start_group(state, job.out_dir.value_or(out_dir_));
        group.dependencies.push_back(manifest);
        try {
            group.state = job_.load_state(state, options_.call, group.warnings);
            if (job.dest_fvf && !options_.call.dest_fvf) {
                set_dest_fvf(group.state, job.dest_fvf->text, job.dest_fvf->location, group.warnings);
            }
        } catch (const Error& error) {
            group.failure = error;
        }

        const std::size_t first = work_.assets.size();
        for (const LocatedText& pattern : job.patterns) add_matches(pattern, manifest.parent_path());
        // Patterns may overlap.
        std::unordered_set<std::string> seen;
        const auto is_repeat = [&](const Asset& asset) {
            return !seen.insert(asset.input.lexically_normal().string()).second;
        };
        work_.assets.erase(std::remove_if(work_.assets.begin() + first, work_.assets.end(), is_repeat),
                           work_.assets.end());
    }

    void add_matches(const LocatedText& text, const std::filesystem::path& folder) {
        const std::size_t before = work_.assets.size();
        const PathPattern pattern(text.text);
        const std::filesystem::path base = folder / pattern.base();
        std::error_code ignored;
        if (std::filesystem::exists(folder / text.text, ignored)) {
            add_files_and_folders({folder / text.text});
        } else if (pattern.has_wildcards() && (base.empty() || std::filesystem::is_directory(base, ignored))) {
            add_folder(base, [&](std::string_view path, bool is_folder) { return pattern.admits(path, is_folder); });
        }
        if (work_.assets.size() != before) return;
        throw Error{in_quotes(text.text) + " matches no mesh", text.location,
                    fmt::format("paths are relative to the manifest; {}", what_a_walk_takes)};
    }

    void add_files_and_folders(std::vector<std::filesystem::path> paths) {
        const std::vector statuses = statuses_of(paths);
        for (auto [path, status] : std::views::zip(paths, statuses)) {
            if (status.type == platform::FileStatus::Type::folder) {
                add_folder(path, {});
                continue;
            }
            job_.guard().add_input(path, status);
            std::string name = path.stem().string();
            work_.assets.push_back({std::move(path), std::move(name), work_.groups.size() - 1});
        }
    }

    void add_folder(const std::filesystem::path& folder, const WalkFilter& filter) {
        for (const std::string& mesh : meshes_under(folder, walk_, filter)) {
            work_.assets.push_back({folder / mesh, without_extension(mesh), work_.groups.size() - 1});
            job_.guard().add_input(work_.assets.back().input);
        }
    }

    const BatchOptions& options_;
    std::filesystem::path out_dir_;
    Job& job_;
    Findings option_warnings_;
    WalkRules walk_;
    WorkList work_;
};

}  // namespace

WorkList list_work(const BatchOptions& options, const std::filesystem::path& out_dir, Job& job) {
    const auto& [index, count] = options.shard;
    if (index == 0 || index > count) {
        throw Error{fmt::format("there is no share {} of {}", index, count),
                    {.file = "--shard"},
                    "shares are numbered from 1: 1/4, 2/4, 3/4, 4/4"};
    }
    return WorkLister{options, out_dir, job}.run();
}

bool is_in_shard(std::string_view name, const Shard& shard) {
    // FNV-1a, whose low bits alone are poorly mixed.
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : name) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return (hash ^ (hash >> 32)) % shard.count == shard.index - 1;
}

}  // namespace vbproc
