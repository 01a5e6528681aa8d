#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "report/diagnostic_text.h"
#include "report/escaping.h"
#include "report/renderer.h"

namespace vbproc {
namespace {

/// The totals come before the cases, so these wait here as text. No times are given: equal jobs give equal reports.
class JunitRenderer final : public Renderer {
public:
    JunitRenderer(Sink& out, const std::string& command) : out_(out), command_(xml_text(command)) {}

    void add(const Report& part) override {
        ++tests_;
        const std::string name = part.subject.empty() ? command_ : xml_text(printable(part.subject));
        cases_ += fmt::format(R"(    <testcase classname="vbproc.{}" name="{}" file="{}")", command_, name, name);
        const std::string verdict = verdict_on(part);
        cases_ += verdict.empty() ? "/>\n" : ">\n      " + verdict + "\n    </testcase>\n";
    }

    void finish(const Report& whole) override {
        if (!whole.findings.empty() || (tests_ == 0 && !whole.subject.empty())) add(whole);
        const std::string totals = fmt::format(R"(tests="{}" failures="{}" errors="{}")", tests_, failures_, errors_);
        out_.write_text(
            fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"vbproc\" {}>\n"
                        "  <testsuite name=\"vbproc {}\" {} skipped=\"0\">\n",
                        totals, command_, totals));
        out_.write_text(cases_);
        out_.write_text("  </testsuite>\n</testsuites>\n");
    }

private:
    std::string verdict_on(const Report& part) {
        if (!part.failure && part.findings.empty()) return {};
        const std::string details = xml_text(format_report(part, false));
        if (part.failure) {
            ++errors_;
            return fmt::format(R"(<error message="{}" type="job-failed">{}{}</error>)",
                               xml_text(printable(part.failure->what())), xml_text(format_error(*part.failure, false)),
                               details);
        }
        const auto error = std::ranges::find(part.findings, Severity::error, &Finding::severity);
        if (error == part.findings.end()) return fmt::format("<system-out>{}</system-out>", details);
        ++failures_;
        return fmt::format(R"(<failure message="{}" type="{}">{}</failure>)", xml_text(printable(error->message)),
                           error->rule->id, details);
    }

    Sink& out_;
    std::string command_;
    std::string cases_;
    std::size_t tests_ = 0;
    std::size_t failures_ = 0;
    std::size_t errors_ = 0;
};

}  // namespace

std::unique_ptr<Renderer> junit_renderer(Sink& out, const std::string& command) {
    return std::make_unique<JunitRenderer>(out, command);
}

}  // namespace vbproc
