#include "vbproc/commands/explain.h"

#include <fmt/core.h>

#include "diagnose/explain/forms.h"
#include "jobs/single_call.h"

namespace vbproc {

ExitStatus run_explain(const ExplainOptions& options, Console& console) {
    Job job("explain", options.report, console);
    Report report{.subject = options.mesh.string()};
    report.json.add("input", report.subject);
    const SingleCall call(job, options, report.findings);
    if (call.judge(report)) {
        const std::size_t vertex = options.vertex.value_or(call.state.call.src_start);
        const Explanation explanation = explain_vertex(*call.mesh, call.state, vertex, call.earlier.get());
        report.text =
            fmt::format("{}: vertex {} of {}\n", printable(report.subject), vertex, call.mesh->vertex_count());
        if (options.state.fit) call.describe_camera(report);
        report.text += "\n" + to_text(explanation);
        report.json.append(to_json(explanation));
    }
    return job.deliver(std::move(report));
}

}  // namespace vbproc
