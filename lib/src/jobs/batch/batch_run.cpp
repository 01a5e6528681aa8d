#include "jobs/batch/batch_run.h"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "core/words.h"
#include "jobs/batch/asset_json.h"
#include "jobs/batch/asset_run.h"
#include "jobs/batch/asset_text.h"
#include "jobs/batch/depfile.h"
#include "system/parallel.h"

namespace vbproc {
namespace {

/// An outcome is small, so many may wait for a slow asset before them while the threads go on.
constexpr std::size_t outcomes_per_thread = 64;

struct BatchTally {
    std::size_t fine = 0;
    std::size_t unchanged = 0;  ///< Of those.
    std::size_t with_errors = 0;
    std::size_t failed = 0;

    void count(const AssetOutcome& outcome, ExitStatus status) {
        if (status == ExitStatus::fine) ++fine;
        if (status == ExitStatus::findings) ++with_errors;
        if (status == ExitStatus::failed) ++failed;
        if (outcome.dump && !outcome.dump->changed) ++unchanged;
    }

    [[nodiscard]] std::string meshes() const { return counted(fine + with_errors + failed, "mesh", "meshes"); }

    [[nodiscard]] Report of_process() const {
        const std::size_t written = fine - unchanged;
        const std::size_t refused = with_errors + failed;
        const JsonValue json = JsonValue::object({{"written", written}, {"unchanged", unchanged}, {"failed", refused}});
        return {.text = fmt::format("{}: {} written, {} unchanged, {} failed{}\n", meshes(), written, unchanged,
                                    refused, refused == 0 ? "" : "; a mesh that failed keeps its old dump"),
                .json = JsonValue::object({{"summary", json}})};
    }

    [[nodiscard]] Report of_check() const {
        const JsonValue json = JsonValue::object({{"passed", fine}, {"with_errors", with_errors}, {"failed", failed}});
        return {.text = fmt::format("{}: {} passed, {} with errors, {} failed\n", meshes(), fine, with_errors, failed),
                .json = JsonValue::object({{"summary", json}})};
    }
};

/// The depfile as it grows: a rule for each dump, or one rule for a target that stands for them all.
class DepfileBuilder {
public:
    DepfileBuilder(const BatchOptions& options, bool has_dumps) : target_(options.depfile_target) {
        if (!target_ && !has_dumps) target_ = options.report.file;
        if (!target_ && !has_dumps) throw Error{"a depfile needs a target: give --report-file or --depfile-target"};
    }

    void add(const AssetTask& task, const AssetOutcome& outcome) {
        const std::vector<std::filesystem::path>& shared = task.group().dependencies;
        if (!task.asset.input.empty()) files_.push_back(task.asset.input);
        files_.append_range(outcome.side_files);
        files_.append_range(shared);
        const std::optional<std::filesystem::path>& earlier = task.options.call.dest;
        if (earlier && !(task.target && task.target->updates_dest)) files_.push_back(*earlier);
        if (target_) return;
        std::vector outputs{task.target->dump.path};
        if (task.target->indices) outputs.push_back(task.target->indices->path);
        rules_ += depfile_rule(outputs, std::exchange(files_, {}));
    }

    [[nodiscard]] std::string text() const { return target_ ? depfile_rule({&*target_, 1}, files_) : rules_; }

private:
    std::optional<std::filesystem::path> target_;
    std::vector<std::filesystem::path> files_;
    std::string rules_;
};

class BatchRun {
public:
    BatchRun(const BatchOptions& options, const WorkList& work, std::span<const DumpTarget> targets, Job& job)
        : options_(options), work_(work), targets_(targets), job_(job), narrator_(job.console().verbosity()) {
        for (std::size_t index = 0; index < work.assets.size(); ++index) {
            if (is_in_shard(work.assets[index].name, options.shard)) share_.push_back(index);
        }
    }

    ExitStatus run() {
        open_outputs();
        job_.console().log(
            fmt::format("{} of {} to do", share_.size(), counted(work_.assets.size(), "mesh", "meshes")));
        parallel_in_order<AssetOutcome>(
            share_.size(), [&](std::size_t index, AssetOutcome& outcome) { outcome = run_asset(task(index), job_); },
            [&](std::size_t index, AssetOutcome& outcome) { record(index, outcome); }, outcomes_per_thread);

        Report summary = targets_.empty() ? tally_.of_check() : tally_.of_process();
        const bool all_well = tally_.fine == share_.size();
        if ((is_alone() && !share_.empty()) || (all_well && job_.console().verbosity() == Verbosity::quiet)) {
            summary.text.clear();
        }
        const ExitStatus status = reporter_->finish(summary);
        if (depfile_ && dependencies_) {
            depfile_->write_text(dependencies_->text());
            depfile_->commit();
        }
        return status;
    }

private:
    [[nodiscard]] bool is_alone() const { return work_.assets.size() == 1; }

    [[nodiscard]] AssetTask task(std::size_t index) const {
        const std::size_t asset = share_[index];
        return {options_, work_, work_.assets[asset], targets_.empty() ? nullptr : &targets_[asset], is_alone()};
    }

    /// All are planned before the first folder is made.
    void open_outputs() {
        std::optional<PlannedOutput> depfile;
        if (options_.depfile) {
            dependencies_.emplace(options_, !targets_.empty());
            depfile = job_.guard().plan_output(*options_.depfile, "the depfile");
        }
        job_.plan_report();
        if ((depfile && depfile->is_stdout) || (!targets_.empty() && targets_.front().dump.is_stdout)) {
            job_.move_report_to_stderr();
        }
        if (!targets_.empty() && targets_.front().makes_folders) {
            for (const AssetGroup& group : work_.groups) make_folder(group.out_dir);
        }
        if (depfile) depfile_.emplace(*depfile, job_.guard(), job_.console());
        reporter_ = job_.open_report(JsonLayout::per_result);
    }

    [[nodiscard]] std::string subject_of(const Asset& asset) const {
        if (!asset.input.empty()) return asset.input.string();
        // GitHub refuses a result that is in no file.
        const bool needs_file = options_.report.format == ReportFormat::sarif && !options_.state.files.empty();
        if (needs_file) return options_.state.files.back().string();
        return options_.source.declaration.value_or("--src-fvf").string();
    }

    void record(std::size_t index, AssetOutcome& outcome) {
        const AssetTask done = task(index);
        Report report{
            .subject = subject_of(done.asset), .findings = std::move(outcome.findings), .failure = outcome.failure};
        job_.settle(report);
        narrator_.describe(done, outcome, report);
        if (options_.report.format == ReportFormat::json) report.json = asset_json(done, outcome);
        reporter_->add(report);
        tally_.count(outcome, exit_status_of(report));
        if (dependencies_) dependencies_->add(done, outcome);
        job_.console().progress(index + 1, share_.size(), "files");
    }

    const BatchOptions& options_;
    const WorkList& work_;
    std::span<const DumpTarget> targets_;
    Job& job_;
    std::vector<std::size_t> share_;  ///< The assets of this shard.
    AssetNarrator narrator_;
    BatchTally tally_;
    std::unique_ptr<Reporter> reporter_;
    std::optional<DepfileBuilder> dependencies_;
    std::optional<Output> depfile_;
};

}  // namespace

ExitStatus run_batch(const BatchOptions& options, const WorkList& work, std::span<const DumpTarget> targets, Job& job) {
    if (options.depfile_target && !options.depfile) throw Error{"--depfile-target needs --depfile"};
    return BatchRun{options, work, targets, job}.run();
}

}  // namespace vbproc
