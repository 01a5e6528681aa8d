#include "jobs/single_call.h"

#include <fmt/core.h>

#include "jobs/call_verdict.h"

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

}  // namespace vbproc
