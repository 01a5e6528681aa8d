#include <algorithm>
#include <string>
#include <unordered_map>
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
        std::vector<std::string> repeated;
        for (const Finding& finding : part.findings) {
            const bool is_own = finding.location.file == part.subject || finding.call;
            if (is_own || shared_.try_emplace(finding_key(finding), parts_).first->second == parts_) {
                shown.findings.push_back(finding);
            } else if (!std::ranges::contains(repeated, finding.rule->id)) {
                repeated.emplace_back(finding.rule->id);
            }
        }
        ++parts_;
        if (!repeated.empty()) {
            if (shown.text.empty()) shown.text = printable(part.subject) + '\n';
            shown.text.insert(std::min(shown.text.find('\n'), shown.text.size()),
                              " [as above: " + listed(repeated) + ']');
        }
        cap_findings(shown, most_for_each_rule);
        return shown;
    }

    Sink& out_;
    bool color_;
    bool with_failures_;
    bool started_ = false;
    bool after_block_ = false;
    std::size_t parts_ = 0;
    /// For each finding so far that is not in a part's own file, the first part that had it.
    std::unordered_map<std::string, std::size_t> shared_;
};

}  // namespace

std::unique_ptr<Renderer> text_renderer(Sink& out, bool color, bool with_failures) {
    return std::make_unique<TextRenderer>(out, color, with_failures);
}

}  // namespace vbproc
