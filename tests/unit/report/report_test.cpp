#include <string>

#include "report/diagnostic_text.h"
#include "report/renderer.h"
#include "support/catch.h"

namespace vbproc {
namespace {

constexpr Rule loud{.id = "loud", .severity = Severity::error};
constexpr Rule soft{.id = "soft", .severity = Severity::note};

/// Findings on the lines from 1 to `count` of the subject.
Report report_with(const Rule& rule, std::size_t count) {
    Report report{.subject = "a.obj"};
    for (std::size_t line = 1; line <= count; ++line) {
        report.findings.push_back({.rule = &rule, .message = "m", .location = {.file = "a.obj", .line = line}});
    }
    return report;
}

std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

TEST_CASE("the mark stands under its text, whatever comes before it", "[report]") {
    const std::string line = "\t\"\xc3\xa4\x01\": far,";
    const Finding finding{
        .rule = &loud,
        .message = "too far",
        .location = {.file = "s.json", .line = 12345, .column = 8, .excerpt = line, .mark_start = 8, .mark_length = 3},
        .label = "here",
        .notes = {"one\ntwo"},
        .help = "write:\n  near"};

    CHECK(format_report({.findings = {finding}}, false) ==
          "s.json:12345:8: error: too far [loud]\n"
          " 12345 |  \"\xc3\xa4\\x01\": far,\n"
          "       |           ^^^ here\n"
          "note: one\n"
          "      two\n"
          "help: write:\n"
          "  near\n");
}

TEST_CASE("a finding in a capture is placed by its call, and a label with no excerpt is a note", "[report]") {
    const Finding finding{
        .rule = &soft, .message = "m", .location = {.file = "a.trace"}, .label = "why", .call = 7, .frame = 2};

    CHECK(format_report({.findings = {finding}}, false) == "a.trace: call 7 (frame 2): note: m [soft]\nnote: why\n");
}

TEST_CASE("findings are capped for each rule, and the total is given", "[report]") {
    Report report = report_with(soft, 150);
    report.findings.push_back({.rule = &loud, .message = "last"});
    report.omitted[&soft] = 1000;
    cap_findings(report);

    CHECK(report.findings.size() == 101);
    CHECK(exit_status_of(report) == ExitStatus::findings);

    StringSink json;
    json_renderer(json, "test", JsonLayout::flat)->finish(report);
    CHECK(occurrences(json.text, R"("rule": "soft")") == 100);
    CHECK(occurrences(json.text, R"("soft": 1150)") == 1);

    StringSink text;
    text_renderer(text, false, false)->finish(report);
    CHECK(occurrences(text.text, "[soft]") == 20);
    CHECK(text.text.ends_with("error: last [loud]\n\nnote: these are the first 20 of 1150 findings of soft\n"));
}

TEST_CASE("SARIF stays within 25,000 results, and notes give way to errors", "[report][sarif]") {
    StringSink sarif;
    const auto renderer = sarif_renderer(sarif);
    renderer->add(report_with(soft, 25'001));
    renderer->finish(report_with(loud, 2));

    CHECK(occurrences(sarif.text, R"("ruleId": "loud")") == 2);
    CHECK(occurrences(sarif.text, R"("ruleId": "soft")") == 24'998);
    CHECK(occurrences(sarif.text, "25000 of 25003 results are listed") == 1);
}

}  // namespace
}  // namespace vbproc
