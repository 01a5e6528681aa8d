#include "report/diagnostic_text.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <utility>

#include "report/escaping.h"

namespace vbproc {
namespace {

constexpr std::string_view bold = "1";
constexpr std::string_view green = "1;32";
constexpr std::string_view blue = "1;34";
constexpr std::string_view cyan = "1;36";

std::string_view style_of(Severity severity) {
    constexpr std::array<std::string_view, 4> styles{cyan, "1;35", "1;33", "1;31"};
    return styles.at(std::to_underlying(severity));
}

class DiagnosticText {
public:
    explicit DiagnosticText(bool color) : color_(color) {}

    void heading(std::string_view place, Severity severity, std::string_view message, std::string_view rule) {
        if (!place.empty()) styled(printable(place) + ": ", bold);
        styled(fmt::format("{}: ", to_string(severity)), style_of(severity));
        styled(printable(message), bold);
        text_ += rule.empty() ? "\n" : fmt::format(" [{}]\n", rule);
    }

    /// With no excerpt to mark, the label becomes a note.
    void excerpt(const Location& location, Severity severity, std::string_view label) {
        if (location.excerpt.empty()) return remark("note", cyan, label);
        std::string line = location.excerpt;
        std::ranges::replace(line, '\t', ' ');
        const std::size_t start = std::min(location.mark_start, line.size());
        const std::string number = location.line == 0 ? "" : std::to_string(location.line);
        const std::size_t gutter = std::max<std::size_t>(number.size() + 1, 5);
        styled(fmt::format("{:>{}} | ", number, gutter), blue);
        text_ += printable(line) + '\n';

        std::string mark(std::max<std::size_t>(width_of(line.substr(start, location.mark_length)), 1), '^');
        if (!label.empty()) mark += ' ' + printable(label);
        styled(std::string(gutter, ' ') + " | ", blue);
        text_.append(width_of(line.substr(0, start)), ' ');
        styled(mark, style_of(severity));
        text_ += '\n';
    }

    /// Further lines of `words` start under its first, unless they are indented already.
    void remark(std::string_view kind, std::string_view style, std::string_view words) {
        if (words.ends_with('\n')) words.remove_suffix(1);
        if (words.empty()) return;
        styled(fmt::format("{}: ", kind), style);
        for (const char letter : printable_lines(words)) {
            if (text_.ends_with('\n') && letter != ' ') text_.append(kind.size() + 2, ' ');
            text_ += letter;
        }
        text_ += '\n';
    }

    void finding(const Finding& finding) {
        std::string place = to_string(finding.location);
        if (finding.call) place += fmt::format("{}call {}", place.empty() ? "" : ": ", *finding.call);
        if (finding.call && finding.frame) place += fmt::format(" (frame {})", *finding.frame);
        heading(place, finding.severity, finding.message, finding.rule->id);
        excerpt(finding.location, finding.severity, finding.label);
        for (const std::string& note : finding.notes) remark("note", cyan, note);
        remark("help", green, finding.help);
    }

    /// A command's own lines, whose "help:" and "note:" look like those of findings.
    void lines(std::string_view lines) {
        while (!lines.empty()) {
            std::string_view line = lines.substr(0, lines.find('\n'));
            lines.remove_prefix(std::min(line.size() + 1, lines.size()));
            if (line.starts_with("help: ") || line.starts_with("note: ")) {
                styled(line.substr(0, 6), line.starts_with("help") ? green : cyan);
                line.remove_prefix(6);
            }
            text_.append(printable_lines(line)) += '\n';
        }
    }

    void blank_line() {
        if (!text_.empty() && !text_.ends_with("\n\n")) text_ += '\n';
    }

    [[nodiscard]] std::string take() { return std::move(text_); }

private:
    static std::size_t width_of(std::string_view part) {
        const std::string shown = printable(part);
        return utf8::unchecked::distance(shown.begin(), shown.end());
    }

    void styled(std::string_view words, std::string_view style) {
        text_ += color_ ? fmt::format("\x1b[{}m{}\x1b[0m", style, words) : std::string(words);
    }

    bool color_;
    std::string text_;
};

}  // namespace

std::string format_error(const Error& error, bool color) {
    DiagnosticText text(color);
    const std::string place = to_string(error.location());
    text.heading(place.empty() ? "vbproc" : place, Severity::error, error.message(), "");
    text.excerpt(error.location(), Severity::error, "");
    text.remark("help", green, error.help());
    return text.take();
}

std::string format_report(const Report& report, bool color) {
    DiagnosticText text(color);
    text.lines(report.text);
    for (const Finding& finding : report.findings) {
        text.blank_line();
        text.finding(finding);
    }
    for (const auto& [rule, shown, total] : rule_totals(report)) {
        if (shown == total) continue;
        text.blank_line();
        text.remark("note", cyan, fmt::format("these are the first {} of {} findings of {}", shown, total, rule->id));
    }
    if (!report.findings.empty() && !report.closing.empty()) text.blank_line();
    text.lines(report.closing);
    return text.take();
}

}  // namespace vbproc
