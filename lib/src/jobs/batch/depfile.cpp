#include "jobs/batch/depfile.h"

#include <cstddef>
#include <string_view>
#include <unordered_set>

namespace vbproc {
namespace {

/// No quoting hides these from Make, so each becomes the wildcard `?`, which Make matches against the real name.
/// Ninja does not, and so always rebuilds.
constexpr std::string_view unquotable = "\n\r\v\f;|";

std::string make_word(const std::filesystem::path& path, bool is_target) {
    const std::string_view quoted = is_target ? " \t#:=%" : " \t#:=";
    const std::string name = path.generic_string();
    std::string word = path.root_name().generic_string();  // A drive's colon needs no quoting.
    std::size_t backslashes = 0;
    for (std::size_t i = word.size(); i < name.size(); ++i) {
        const char letter = name[i];
        // Backslashes are special only before a character that is quoted.
        if (quoted.contains(letter)) word.append(backslashes + 1, '\\');
        if (letter == '$') word += '$';
        const bool joins_lines = letter == '\\' && i + 1 == name.size();
        word += joins_lines || unquotable.contains(letter) ? '?' : letter;
        backslashes = letter == '\\' ? backslashes + 1 : 0;
    }
    return word;
}

}  // namespace

std::string depfile_rule(std::span<const std::filesystem::path> targets,
                         std::span<const std::filesystem::path> prerequisites) {
    std::string rule;
    for (const std::filesystem::path& target : targets) rule.append(rule.empty() ? "" : " ") += make_word(target, true);
    rule += ':';
    std::unordered_set<std::string> seen;
    for (const std::filesystem::path& prerequisite : prerequisites) {
        const auto [word, is_new] = seen.insert(make_word(prerequisite, false));
        if (is_new) rule.append(" ") += *word;
    }
    return rule + '\n';
}

}  // namespace vbproc
