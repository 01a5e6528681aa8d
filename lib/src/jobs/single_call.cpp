#include "jobs/single_call.h"

#include <fmt/core.h>

#include "jobs/call_verdict.h"
#include "jobs/detail_rows.h"

namespace vbproc {

bool SingleCall::judge(Report& report) const {
    const CallVerdict verdict = judge_call(*mesh, state, earlier.get(), report.findings);
    report.json.add("compatible", verdict.compatible);
    if (verdict.compatible) return true;
    report.text = fmt::format("{}: this destination cannot hold what ProcessVertices writes\n\n{}",
                              printable(report.subject), compare_layouts(verdict.dest, verdict.plan));
    report.closing = fmt::format("help: {}\n", destination_help(verdict.plan));
    return false;
}

void SingleCall::describe_camera(Report& report) const {
    if (mesh->info().layout.pretransformed()) return;
    report.text += camera_rows(state.view, state.projection);
    report.json.add("view", state.view.rows).add("projection", state.projection.rows);
}

}  // namespace vbproc
