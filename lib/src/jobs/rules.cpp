#include "vbproc/commands/rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "jobs/job.h"

namespace vbproc {
namespace {

std::string rule_list_text() {
    std::size_t width = 0;
    for (const RuleGroup& group : rule_groups()) {
        for (const Rule* rule : group.rules) width = std::max(width, rule->id.size());
    }
    std::string text;
    for (const RuleGroup& group : rule_groups()) {
        text += fmt::format("{}\n", group.title);
        for (const Rule* rule : group.rules) {
            text += fmt::format("  {:<{}}  {:<11}  {}\n", rule->id, width, to_string(rule->severity), rule->summary);
        }
        text += '\n';
    }
    return text + "`vbproc rules ID` says why a rule exists and how to fix what breaks it.\n";
}

std::string rule_detail_text(const Rule& rule) {
    std::string text = fmt::format("{} ({}): {}\n\n{}\n\nhelp: {}\n", rule.id, to_string(rule.severity), rule.summary,
                                   rule.why, rule.fix);
    if (rule.severity == Severity::error) return text;
    return text + fmt::format("note: --ignore {} drops it{}\n", rule.id,
                              rule.severity == Severity::warning ? ", and --strict makes it an error" : "");
}

/// So that the * of a formula starts no emphasis.
std::string markdown_text(std::string_view words) {
    std::string text;
    for (const char letter : words) {
        if (letter == '*' || letter == '<' || letter == '\\') text += '\\';
        text += letter;
    }
    return text;
}

std::string rules_manual_page() {
    std::string text =
        "# Rules\n\n"
        "<!-- Made from lib/src/core/rules by `vbproc rules --markdown > docs/rules.md`. -->\n\n"
        "Every finding names one of these rules, and `vbproc rules ID` prints its entry. The ids are stable.\n"
        "An error gives exit status 1. `--strict` makes warnings errors, and `--ignore ID` drops a finding that is no "
        "error.\n";
    for (const RuleGroup& group : rule_groups()) {
        text += fmt::format("\n## {}\n", group.title);
        for (const Rule* rule : group.rules) {
            text += fmt::format("\n### {}\n\n**{}**: {}.\n{}\n\nFix: {}\n", rule->id, to_string(rule->severity),
                                markdown_text(rule->summary), markdown_text(rule->why), markdown_text(rule->fix));
        }
    }
    return text;
}

/// All of them, or only one.
JsonValue rule_list_json(const Rule* only) {
    JsonValue rules = JsonValue::array();
    for (const RuleGroup& group : rule_groups()) {
        for (const Rule* rule : group.rules) {
            if (only && rule != only) continue;
            rules.push(JsonValue::object({{"id", rule->id},
                                          {"severity", to_string(rule->severity)},
                                          {"group", group.title},
                                          {"summary", rule->summary},
                                          {"why", rule->why},
                                          {"fix", rule->fix}}));
        }
    }
    return rules;
}

}  // namespace

ExitStatus run_rules(const RulesOptions& options, Console& console) {
    if (options.markdown && options.id) throw Error{"--markdown prints every rule, so it takes no ID"};
    Job job("rules", options.report, console);
    const Rule* only = options.id ? &require_rule(*options.id, {}) : nullptr;
    Report report{.json = JsonValue::object({{"rules", rule_list_json(only)}})};
    if (only) {
        report.text = rule_detail_text(*only);
    } else {
        report.text = options.markdown ? rules_manual_page() : rule_list_text();
    }
    return job.deliver(std::move(report));
}

}  // namespace vbproc
