#include "vbproc/commands/state.h"

#include <utility>

#include "io/state/printer.h"
#include "io/state/schema.h"
#include "io/state/starter.h"
#include "jobs/job.h"
#include "report/diagnostic_text.h"
#include "vbproc/state_io.h"

namespace vbproc {
namespace {

Report describe_effective_state(const RenderState& state, const StateCommandOptions& options) {
    StateStyle style{.only_changes = options.only_changes};
    Report report{.json = state_json(state, style)};
    for (const auto& [path, origin] : state.origins) {
        const bool is_section = !path.contains('.');
        if (options.origins && !is_section) style.comments.emplace(path, to_string(origin));
    }
    report.text = state_json(state, style).pretty();
    return report;
}

}  // namespace

ExitStatus run_state(const StateCommandOptions& options, Console& console) {
    Job job("state", options.report, console);
    const bool has_state = !options.state.files.empty() || !options.state.overrides.empty();
    if (options.schema) {
        if (has_state) throw Error{"--schema describes all state files, so it takes no -s or --set"};
        const JsonValue schema = state_schema();
        return job.deliver({.text = schema.pretty(), .json = schema});
    }

    Report warnings;
    if (!has_state) {
        const std::string starter = starter_state();
        return job.deliver({.text = starter, .json = state_json(parse_state(starter, "starter", warnings.findings))});
    }

    Report report = describe_effective_state(job.load_state(options.state, {}, warnings.findings), options);
    if (options.report.format != ReportFormat::text) {
        report.findings = std::move(warnings.findings);
        return job.deliver(std::move(report));
    }
    job.settle(warnings);
    console.write_text(Channel::err, format_report(warnings, console.has_color(Channel::err)));
    return has_errors(warnings.findings) ? ExitStatus::findings : job.deliver(std::move(report));
}

}  // namespace vbproc
