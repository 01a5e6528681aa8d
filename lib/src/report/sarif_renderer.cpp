// SARIF 2.1.0, within the limits of GitHub's code scanning.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "core/rules/jobs.h"
#include "report/escaping.h"
#include "report/renderer.h"
#include "vbproc/version.h"

namespace vbproc {
namespace {

constexpr std::size_t max_sarif_results = 25'000;

std::string_view sarif_level(Severity severity) {
    return severity == Severity::performance ? "note" : to_string(severity);
}

JsonValue sarif_text(std::string_view text) {
    return JsonValue::object({{"text", text}});
}

JsonValue sarif_rule(const Rule& rule) {
    return JsonValue::object({{"id", rule.id},
                              {"shortDescription", sarif_text(rule.summary)},
                              {"fullDescription", sarif_text(rule.why)},
                              {"help", sarif_text(fmt::format("{}\n\n{}", rule.why, rule.fix))},
                              {"defaultConfiguration", JsonValue::object({{"level", sarif_level(rule.severity)}})}});
}

std::string sarif_message(const Finding& finding) {
    std::string text = finding.call ? fmt::format("call {}: {}", *finding.call, finding.message) : finding.message;
    if (!finding.label.empty()) text += '\n' + finding.label;
    for (const std::string& note : finding.notes) text += "\nnote: " + note;
    if (!finding.help.empty()) text += "\nhelp: " + finding.help;
    // Viewers take [text](target) for a link.
    std::string plain;
    for (const char letter : printable_lines(text)) {
        if (letter == '(' && plain.ends_with(']')) plain += ' ';
        plain += letter;
    }
    return plain;
}

/// Not a default, and not an option.
bool is_in_file(const Location& location) {
    return !location.file.empty() && !location.file.starts_with("--");
}

class SarifRenderer final : public Renderer {
public:
    explicit SarifRenderer(Sink& out) : out_(out) {}

    void add(const Report& part) override {
        for (const Finding& finding : part.findings) add_result(finding, part.subject);
        for (const auto& [rule, count] : part.omitted) total_ += count;
        if (!part.failure) return;
        successful_ = false;
        const Error& error = *part.failure;
        const bool is_own = error.location().file == part.subject;
        add_result({.rule = &rules::job_failed,
                    .message = is_own ? error.message() : part.subject + ": " + error.message(),
                    .location = error.location(),
                    .help = error.help()},
                   part.subject);
    }

    void finish(const Report& whole) override {
        add(whole);
        JsonValue results = JsonValue::array();
        std::size_t listed_results = 0;
        for (std::size_t severity = results_.size(); severity-- > 0;) {
            for (JsonValue& result : results_.at(severity)) {
                if (listed_results == max_sarif_results) break;
                results.push(std::move(result));
                ++listed_results;
            }
        }
        JsonValue run = JsonValue::object({{"tool", tool()}, {"columnKind", "unicodeCodePoints"}});
        run.add("invocations", JsonValue::array().push(invocation(listed_results))).add("results", std::move(results));
        JsonValue runs = JsonValue::array();
        runs.push(std::move(run));
        JsonValue log =
            JsonValue::object({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}});
        out_.write_text(log.add("runs", std::move(runs)).pretty());
    }

private:
    void add_result(Finding finding, const std::string& subject) {
        if (!is_in_file(finding.location)) finding.location = {.file = subject};
        if (finding.location.file != subject && !shared_.insert(finding_key(finding)).second) return;
        ++total_;
        std::vector<JsonValue>& results = results_.at(std::to_underlying(finding.severity));
        if (results.size() == max_sarif_results) return;
        if (!std::ranges::contains(rules_, finding.rule)) rules_.push_back(finding.rule);
        results.push_back(JsonValue::object({{"ruleId", finding.rule->id},
                                             {"ruleIndex", std::ranges::find(rules_, finding.rule) - rules_.begin()},
                                             {"level", sarif_level(finding.severity)},
                                             {"message", sarif_text(sarif_message(finding))}}));
        if (is_in_file(finding.location)) results.back().add("locations", locations(finding.location));
    }

    /// CI systems match paths that are relative to the checkout, and annotate only results that have a line.
    [[nodiscard]] JsonValue locations(const Location& location) const {
        const std::filesystem::path path = (folder_ / location.file).lexically_normal().lexically_proximate(folder_);
        JsonValue region = JsonValue::object({{"startLine", std::max<std::uint64_t>(location.line, 1)}});
        if (location.column != 0) region.add("startColumn", location.column);
        const JsonValue file = JsonValue::object({{"uri", percent_encoded(path.generic_string())}});
        const JsonValue place = JsonValue::object({{"artifactLocation", file}, {"region", region}});
        return JsonValue::array({JsonValue::object({{"physicalLocation", place}})});
    }

    [[nodiscard]] JsonValue tool() const {
        JsonValue rules = JsonValue::array();
        for (const Rule* rule : rules_) rules.push(sarif_rule(*rule));
        return JsonValue::object(
            {{"driver", JsonValue::object({{"name", "vbproc"}, {"version", version()}, {"rules", rules}})}});
    }

    [[nodiscard]] JsonValue invocation(std::size_t listed_results) const {
        JsonValue json = JsonValue::object({{"executionSuccessful", successful_}});
        if (listed_results == total_) return json;
        const std::string text =
            fmt::format("{} of {} results are listed, the most severe first", listed_results, total_);
        return json.add("toolExecutionNotifications",
                        JsonValue::array({JsonValue::object({{"level", "warning"}, {"message", sarif_text(text)}})}));
    }

    Sink& out_;
    std::filesystem::path folder_ = std::filesystem::current_path();
    std::array<std::vector<JsonValue>, 4> results_;  ///< By severity, so that notes cannot crowd errors out.
    std::vector<const Rule*> rules_;
    std::unordered_set<std::string> shared_;  ///< The keys of the results so far that are not in a part's own file.
    std::uint64_t total_ = 0;
    bool successful_ = true;
};

}  // namespace

std::unique_ptr<Renderer> sarif_renderer(Sink& out) {
    return std::make_unique<SarifRenderer>(out);
}

}  // namespace vbproc
