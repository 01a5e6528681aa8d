#include <fmt/core.h>

#include <map>
#include <string>
#include <utility>

#include "report/renderer.h"

namespace vbproc {
namespace {

constexpr int json_report_version = 1;

void add_place(JsonValue& json, const Location& location) {
    if (!location.file.empty()) json.add("file", location.file);
    if (location.line != 0) json.add("line", location.line);
    if (location.column != 0) json.add("column", location.column);
}

/// A finding about a default has no place of its own, and gets the file that was examined.
JsonValue finding_json(const Finding& finding, const std::string& subject) {
    JsonValue json = JsonValue::object(
        {{"rule", finding.rule->id}, {"severity", to_string(finding.severity)}, {"message", finding.message}});
    add_place(json, finding.location.file.empty() ? Location{.file = subject} : finding.location);
    if (finding.call) json.add("call", *finding.call);
    if (finding.frame) json.add("frame", *finding.frame);
    if (!finding.label.empty()) json.add("label", finding.label);
    if (!finding.notes.empty()) json.add("notes", finding.notes);
    if (!finding.help.empty()) json.add("help", finding.help);
    return json;
}

JsonValue failure_json(const Error& error) {
    JsonValue json = JsonValue::object({{"message", error.message()}});
    add_place(json, error.location());
    if (!error.help().empty()) json.add("help", error.help());
    return json;
}

JsonValue own_members(const Report& report) {
    JsonValue json = report.json;
    if (report.failure) json.add("error", failure_json(*report.failure));
    return json;
}

/// The findings of one report or many.
class JsonFindings {
public:
    void gather(const Report& report) {
        for (const Finding& finding : report.findings) findings_.push(finding_json(finding, report.subject));
        for (const RuleTotal& total : rule_totals(report)) totals_[total.rule->id] += total.total;
    }

    [[nodiscard]] bool empty() const { return findings_.empty(); }

    void move_into(JsonValue& json) {
        json.add("findings", std::exchange(findings_, JsonValue::array()));
        JsonValue totals = JsonValue::object();
        for (const auto& [rule, total] : std::exchange(totals_, {})) totals.add(rule, total);
        if (!totals.empty()) json.add("finding_totals", std::move(totals));
    }

private:
    JsonValue findings_ = JsonValue::array();
    std::map<std::string_view, std::uint64_t> totals_;
};

class JsonRenderer final : public Renderer {
public:
    JsonRenderer(Sink& out, const std::string& command, JsonLayout layout) : out_(out), layout_(layout) {
        text_ = fmt::format("{{\n  \"tool\": \"vbproc\",\n  \"version\": {},\n  \"command\": {}", json_report_version,
                            json_string(command));
    }

    void add(const Report& part) override {
        JsonValue json = own_members(part);
        findings_.gather(part);
        if (layout_ == JsonLayout::per_result) findings_.move_into(json);
        text_ += has_results_ ? ",\n    " : ",\n  \"results\": [\n    ";
        has_results_ = true;
        std::string result = json.pretty();
        result.pop_back();
        for (const char letter : result) {
            text_ += letter;
            if (letter == '\n') text_ += "    ";
        }
        out_.write_text(text_);
        text_.clear();
    }

    void finish(const Report& whole) override {
        if (has_results_) text_ += "\n  ]";
        JsonValue json = JsonValue::object();
        if (!has_results_ && layout_ == JsonLayout::per_result) json.add("results", JsonValue::array());
        json.append(own_members(whole));
        findings_.gather(whole);
        if (layout_ == JsonLayout::flat || !findings_.empty()) findings_.move_into(json);
        // The members continue the object that is open already.
        const std::string rest = json.pretty();
        out_.write_text(text_ + (json.empty() ? "\n}\n" : ',' + rest.substr(1)));
    }

private:
    Sink& out_;
    JsonLayout layout_;
    std::string text_;  ///< Not written yet.
    bool has_results_ = false;
    JsonFindings findings_;
};

}  // namespace

std::unique_ptr<Renderer> json_renderer(Sink& out, const std::string& command, JsonLayout layout) {
    return std::make_unique<JsonRenderer>(out, command, layout);
}

bool starts_like_report(std::string_view head) {
    const auto has = [&](std::string_view words) { return head.contains(words); };
    return has(R"("tool": "vbproc")") || has(R"(<testsuites name="vbproc")") ||
           (has("sarif") && has(R"("name": "vbproc")"));
}

}  // namespace vbproc
