#include "report/finding_filter.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/words.h"

namespace vbproc {

const Rule& require_rule(std::string_view id, const Location& where) {
    if (const Rule* rule = find_rule(to_lower(id))) return *rule;
    std::vector<std::string_view> ids;
    for (const RuleGroup& group : rule_groups()) {
        for (const Rule* rule : group.rules) ids.push_back(rule->id);
    }
    const auto nearest = nearest_name(id, ids);
    throw Error{"there is no rule " + in_quotes(id), where,
                (nearest ? fmt::format("did you mean {}? ", *nearest) : "") + "`vbproc rules` lists them all"};
}

FindingFilter::FindingFilter(const ReportOptions& options) : strict_(options.strict) {
    for (const std::string& id : options.ignored) ignored_.push_back(&require_rule(id, {.file = "--ignore"}));
}

void FindingFilter::apply(Findings& findings) const {
    std::erase_if(findings, [&](const Finding& finding) {
        return finding.severity != Severity::error && std::ranges::contains(ignored_, finding.rule);
    });
    for (Finding& finding : findings) {
        if (strict_ && finding.severity == Severity::warning) finding.severity = Severity::error;
    }
}

}  // namespace vbproc
