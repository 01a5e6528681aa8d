#include <algorithm>
#include <string>
#include <unordered_set>
#include <vector>

#include "core/words.h"
#include "report/diagnostic_text.h"
#include "report/renderer.h"

namespace vbproc {
namespace {

class TextRenderer final : public Renderer {
public:
    TextRenderer(Sink& out, bool color, bool with_failures) : out_(out), color_(color), with_failures_(with_failures) {}

    void add(const Report& part) override {
        const bool has_findings = !part.findings.empty();
        std::string text = has_findings ? format_report(abridged(part), color_) : format_report(part, color_);
        if (part.failure && with_failures_) text.insert(0, format_error(*part.failure, color_));
        if (text.empty()) return;
        // Parts of one line make a list; longer ones stand apart.
        const bool is_block = text.find('\n') + 1 < text.size();
        if (started_ && (is_block || after_block_)) text.insert(0, "\n");
        started_ = true;
        after_block_ = is_block;
        out_.write_text(text);
    }

    void finish(const Report& whole) override { add(whole); }

private:
    /// People read fewer findings than programs do, and each only once.
    Report abridged(const Report& part) {
        constexpr std::size_t most_for_each_rule = 20;
        Report shown{.text = part.text, .closing = part.closing, .omitted = part.omitted};
        std::vector<std::string> repeated_errors;
        for (const Finding& finding : part.findings) {
            const bool is_own = finding.location.file == part.subject || finding.call;
            if (is_own || shared_.insert(finding_key(finding)).second) {
                shown.findings.push_back(finding);
            } else if (finding.severity == Severity::error &&
                       std::ranges::count(repeated_errors, finding.rule->id) == 0) {
                repeated_errors.emplace_back(finding.rule->id);
            }
        }
        if (!repeated_errors.empty()) {
            shown.text += printable(part.subject) + ": as above: " + listed(repeated_errors) + '\n';
        }
        cap_findings(shown, most_for_each_rule);
        return shown;
    }

    Sink& out_;
    bool color_;
    bool with_failures_;
    bool started_ = false;
    bool after_block_ = false;
    std::unordered_set<std::string> shared_;  ///< The keys of the findings so far that are not in a part's own file.
};

}  // namespace

std::unique_ptr<Renderer> text_renderer(Sink& out, bool color, bool with_failures) {
    return std::make_unique<TextRenderer>(out, color, with_failures);
}

}  // namespace vbproc
