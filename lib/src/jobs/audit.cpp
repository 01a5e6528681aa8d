#include "vbproc/commands/audit.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "capture/model/d3d9.h"
#include "core/words.h"
#include "jobs/capture_reading.h"
#include "jobs/job.h"

namespace vbproc {
namespace {

using capture::pool_names;

/// Empty for a capture that is whole.
std::string_view early_end(const CaptureExtent& extent) {
    if (extent.damage) return ", up to where the capture is damaged";
    return extent.cut || extent.unfinished_call ? ", up to where the capture is cut off" : "";
}

std::string capture_summary_text(const CaptureAudit& audit) {
    const CaptureSummary& summary = audit.summary;
    const auto& [fixed_function, pretransformed, shader] = summary.draws;
    std::string text =
        fmt::format("  draws     {} fixed-function, {} pretransformed, {} shader; {}\n", fixed_function, pretransformed,
                    shader, counted(summary.process_vertices_calls, "ProcessVertices call"));
    std::string pools;
    for (std::size_t pool = 0; pool < pool_names.size(); ++pool) {
        const auto& [count, bytes] = summary.buffers.at(pool);
        if (count == 0) continue;
        pools +=
            fmt::format("{}{} {} ({})", pools.empty() ? "" : ", ", count, pool_names.at(pool), counted(bytes, "byte"));
    }
    text += fmt::format("  buffers   {}\n", pools.empty() ? "none" : pools);
    const auto frames = std::max<std::uint64_t>({audit.extent.frames, summary.locked_bytes_by_frame.size(), 1});
    if (summary.locked_bytes == 0) return text + "  locked    nothing\n";
    return text + fmt::format("  locked    {} a frame on average, and at most {} in frame {}\n",
                              counted(summary.locked_bytes / frames, "byte"), summary.most_locked_bytes,
                              summary.most_locked_frame);
}

JsonValue capture_summary_json(const CaptureAudit& audit) {
    const CaptureSummary& summary = audit.summary;
    const auto& [fixed_function, pretransformed, shader] = summary.draws;
    JsonValue buffers = JsonValue::object();
    for (std::size_t pool = 0; pool < pool_names.size(); ++pool) {
        const auto& [count, bytes] = summary.buffers.at(pool);
        buffers.add(pool_names.at(pool), JsonValue::object({{"count", count}, {"bytes", bytes}}));
    }
    return JsonValue::object(
        {{"calls", audit.extent.calls},
         {"frames", audit.extent.frames},
         {"draws", JsonValue::object(
                       {{"fixed_function", fixed_function}, {"pretransformed", pretransformed}, {"shader", shader}})},
         {"process_vertices", summary.process_vertices_calls},
         {"buffers", buffers},
         {"locked_bytes", summary.locked_bytes},
         {"locked_bytes_by_frame", summary.locked_bytes_by_frame}});
}

/// "2 errors and 1 warning", over every finding that the filter leaves.
std::string severity_counts(Job& job, const CappedFindings& each) {
    Report all{.findings = each.findings, .omitted = each.omitted};
    job.settle(all);
    std::map<Severity, std::uint64_t, std::greater<>> counts;
    for (const RuleTotal& total : rule_totals(all)) {
        counts[std::ranges::find(all.findings, total.rule, &Finding::rule)->severity] += total.total;
    }
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [severity, count] : counts) {
        parts.push_back(
            counted(count, severity == Severity::performance ? "performance finding" : to_string(severity)));
    }
    return parts.empty() ? "no findings" : listed(parts);
}

/// What both forms of the command say of the reading itself.
Report report_on_reading(const AuditOptions& options, const CaptureExtent& extent, Console& console) {
    Report report{.subject = options.capture.string()};
    const std::vector<std::string> gaps = warn_of_gaps(options.capture, extent, console);
    report.json.add("input", report.subject).add("complete", early_end(extent).empty()).add("notes", gaps);
    if (extent.damage) {
        report.failure = Error{"the capture is damaged: " + *extent.damage,
                               {.file = report.subject},
                               fmt::format("the report covers the {} before that", counted(extent.calls, "call"))};
    }
    return report;
}

ExitStatus list_capture_calls(const AuditOptions& options, Job& job) {
    if (options.report.format != ReportFormat::text && options.report.format != ReportFormat::json) {
        throw Error{"--list reports no findings, so it has no JUnit or SARIF form", {}, "use --report text or json"};
    }
    const std::unique_ptr<Reporter> reporter = job.open_report(JsonLayout::flat);
    std::uint64_t count = 0;
    const auto add_line = [&](const ExtractableCall& call) {
        constexpr std::string_view row = "{:>9}  {:>6}  {:<22}  {:>8}  {}\n";
        const bool as_text = options.report.format == ReportFormat::text;
        if (count++ == 0 && as_text)
            reporter->add({.text = fmt::format(row, "call", "frame", "method", "vertices", "format")});
        const std::optional<std::string> fvf = call.fvf ? std::optional{to_string(*call.fvf)} : std::nullopt;
        if (as_text) {
            return reporter->add({.text = fmt::format(row, call.call, call.frame, call.method, call.vertex_count,
                                                      fvf.value_or("a declaration"))});
        }
        reporter->add({.json = JsonValue::object({{"call", call.call},
                                                  {"frame", call.frame},
                                                  {"method", call.method},
                                                  {"vertex_count", call.vertex_count},
                                                  {"fvf", fvf}})});
    };
    const CaptureExtent extent = list_extractable_calls(options.capture, add_line, progress_on(job.console()));
    Report whole = report_on_reading(options, extent, job.console());
    if (count == 0) {
        whole.text =
            printable(whole.subject) + ": there is no ProcessVertices call or fixed-function draw to extract\n";
        whole.json.add("results", JsonValue::array());
    }
    return reporter->finish(whole);
}

}  // namespace

ExitStatus run_audit(const AuditOptions& options, Console& console) {
    Job job("audit", options.report, console);
    job.guard().add_input(options.capture);
    job.plan_report();
    if (options.list) return list_capture_calls(options, job);

    CaptureAudit audit = audit_capture(options.capture, progress_on(console));
    Report report = report_on_reading(options, audit.extent, console);
    report.closing = fmt::format("{}: {} in {} and {}{}\n", printable(report.subject), severity_counts(job, audit.each),
                                 counted(audit.extent.calls, "call"), counted(audit.extent.frames, "frame"),
                                 early_end(audit.extent)) +
                     capture_summary_text(audit);
    report.json.add("summary", capture_summary_json(audit));
    CappedFindings& shown = options.report.format == ReportFormat::text ? audit.folded : audit.each;
    report.findings = std::move(shown.findings);
    report.omitted = std::move(shown.omitted);
    return job.deliver(std::move(report));
}

}  // namespace vbproc
