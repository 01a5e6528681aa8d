#include "report/report.h"

#include <fmt/core.h>

#include <algorithm>

namespace vbproc {

void cap_findings(Report& report, std::size_t most) {
    if (report.findings.size() <= most) return;
    std::map<const Rule*, std::size_t> seen;
    Findings kept;
    for (Finding& finding : report.findings) {
        if (++seen[finding.rule] > most) {
            ++report.omitted[finding.rule];
        } else {
            kept.push_back(std::move(finding));
        }
    }
    report.findings = std::move(kept);
}

std::vector<RuleTotal> rule_totals(const Report& report) {
    std::vector<RuleTotal> totals;
    for (const Finding& finding : report.findings) {
        auto entry = std::ranges::find(totals, finding.rule, &RuleTotal::rule);
        if (entry == totals.end()) {
            const auto omitted = report.omitted.find(finding.rule);
            entry = totals.insert(entry, {finding.rule, 0, omitted == report.omitted.end() ? 0 : omitted->second});
        }
        ++entry->shown;
        ++entry->total;
    }
    return totals;
}

ExitStatus exit_status_of(const Report& report) {
    if (report.failure) return ExitStatus::failed;
    return has_errors(report.findings) ? ExitStatus::findings : ExitStatus::fine;
}

std::string finding_key(const Finding& finding) {
    std::string key = fmt::format("{}\n{}\n{}\n{}\n{}\n{}", finding.rule->id, to_string(finding.location),
                                  finding.call.value_or(0), finding.message, finding.label, finding.help);
    for (const std::string& note : finding.notes) key.append("\n").append(note);
    return key;
}

}  // namespace vbproc
