#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "jobs/file_guard.h"
#include "jobs/output.h"
#include "jobs/reporter.h"
#include "report/finding_filter.h"
#include "report/report.h"
#include "vbproc/commands/console.h"
#include "vbproc/commands/options.h"
#include "vbproc/mesh_io.h"
#include "vbproc/render_state.h"

namespace vbproc {

/// One run of a command: the steps that all commands share, with every file under one guard. Each throws Error.
///
///     Job job("preview", options.report, console);
///     Report report;
///     RenderState state = job.load_state(options.state, options.call, report.findings);
///     const auto mesh = job.open_source(options.mesh, options.source, report.findings);
///     if (options.state.fit) fit_camera(*mesh, state);
///     if (job.accepts(report.findings)) {
///         const auto out = job.open_output(options.output, "the picture");
///         ...
///         out->commit();
///     }
///     return job.deliver(std::move(report));
class Job {
public:
    Job(std::string command, const ReportOptions& options, Console& console);

    [[nodiscard]] Console& console() const { return console_; }
    /// Tell it of any input that is not read through this class.
    [[nodiscard]] FileGuard& guard() { return guard_; }

    /// The files, the overrides and then the call's options. `state.fit` and `call.dest` are for the caller to apply.
    [[nodiscard]] RenderState load_state(const StateOptions& state, const CallOptions& call, Findings& warnings);

    /// With the raw layout worked out, and side files reported to the guard.
    [[nodiscard]] ReadOptions read_options(const SourceOptions& source, Findings& warnings);
    /// Opens and prepares a mesh or a dump. One with no vertices is an error.
    [[nodiscard]] std::unique_ptr<MeshStream> open_source(const std::filesystem::path& path,
                                                          const SourceOptions& source, Findings& warnings);
    /// Opens `call.dest`; null if there is none. A raw one has the state's destination FVF, or else the derived one.
    [[nodiscard]] static std::unique_ptr<MeshStream> open_earlier(const CallOptions& call, const VertexLayout& source,
                                                                  const RenderState& state, Findings& warnings);

    /// `-` is stdout, which moves the report to stderr. Open it after the inputs. `purpose` is for messages.
    [[nodiscard]] std::unique_ptr<Output> open_output(const std::filesystem::path& path, std::string purpose);

    /// Applies --ignore and --strict, and says whether no error is left, so that outputs may be written.
    [[nodiscard]] bool accepts(Findings& findings) const;

    /// Checks --report-file now, and not only after long work. Call it after the inputs are known.
    void plan_report();
    void move_report_to_stderr() { report_channel_ = Channel::err; }

    /// Applies --ignore, --strict and the cap, and writes the report. Each part is a JUnit case and one of the JSON
    /// form's `results`; the findings of all are in its `findings`.
    ExitStatus deliver(Report whole, std::vector<Report> parts = {});

    /// For parts that come one by one, each after `settle`.
    [[nodiscard]] std::unique_ptr<Reporter> open_report(JsonLayout layout);
    /// Applies --ignore, --strict and the cap.
    void settle(Report& report) const;

private:
    std::string command_;
    ReportOptions options_;
    Console& console_;
    FindingFilter filter_;
    FileGuard guard_;
    std::optional<PlannedOutput> report_file_;
    Channel report_channel_ = Channel::out;
};

/// Where an option was given, with its value marked.
[[nodiscard]] Location option_location(const std::string& option, const std::string& value);

/// Sets the destination FVF as if the state had it at `where`.
void set_dest_fvf(RenderState& state, std::string_view text, const Location& where, Findings& warnings);

/// As `Job::open_source`, for a caller that reads many files with the same options.
[[nodiscard]] std::unique_ptr<MeshStream> open_prepared(const std::filesystem::path& path, const ReadOptions& options,
                                                        const Preparation& preparation, Findings& warnings);

}  // namespace vbproc
