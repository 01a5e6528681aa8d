#include "jobs/batch/path_pattern.h"

#include <algorithm>
#include <cstddef>
#include <optional>

#include "core/splitting.h"
#include "core/words.h"

namespace vbproc {
namespace {

/// Removes one UTF-8 character. Comparing these as strings compares their code points.
std::string_view take_character(std::string_view& text) {
    std::size_t length = 1;
    while (length < text.size() && continues_character(text[length])) ++length;
    const std::string_view character = text.substr(0, length);
    text.remove_prefix(length);
    return character;
}

bool is_in_class(std::string_view character, std::string_view members) {
    const bool negated = members.starts_with('!');
    if (negated) members.remove_prefix(1);
    while (!members.empty()) {
        const std::string_view low = take_character(members);
        const bool is_range = members.size() > 1 && members.front() == '-';
        if (is_range) members.remove_prefix(1);
        const std::string_view high = is_range ? take_character(members) : low;
        if (low <= character && character <= high) return !negated;
    }
    return negated;
}

/// Removes the first item of `pattern`, which is no `*`, and the first character of `name`; true if they agree.
bool take_match(std::string_view& pattern, std::string_view& name) {
    const std::string_view character = take_character(name);
    const std::size_t class_end = pattern.starts_with('[') ? pattern.find(']', 2) : std::string_view::npos;
    if (class_end == std::string_view::npos) {
        const std::string_view wanted = take_character(pattern);
        return wanted == "?" || wanted == character;
    }
    const std::string_view members = pattern.substr(1, class_end - 1);
    pattern.remove_prefix(class_end + 1);
    return is_in_class(character, members);
}

/// Only the last `*` is ever tried again, which keeps the time quadratic at worst.
bool name_matches(std::string_view pattern, std::string_view name) {
    std::optional<std::string_view> after_star;
    std::string_view unconsumed;
    while (!name.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            after_star = pattern;
            unconsumed = name;
        } else if (pattern.empty() || !take_match(pattern, name)) {
            if (!after_star) return false;
            take_character(unconsumed);
            pattern = *after_star;
            name = unconsumed;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

bool part_matches(std::string_view pattern, std::string_view name) {
    const std::size_t dot = std::min(name.rfind('.'), name.size());
    return name_matches(pattern, name) ||
           name_matches(pattern, std::string(name.substr(0, dot)) + to_lower(name.substr(dot)));
}

}  // namespace

PathPattern::PathPattern(std::string_view pattern) {
    const std::size_t wildcard = pattern.find_first_of("*?[");
    const std::size_t base_length =
        wildcard == std::string_view::npos ? pattern.size() : pattern.rfind('/', wildcard) + 1;
    base_ = pattern.substr(0, base_length);
    for (const std::string_view part : split_at(pattern.substr(base_length), "/")) {
        if (!part.empty() && part != ".") parts_.emplace_back(part);
    }
    if (!parts_.empty() && parts_.back() == "**") parts_.emplace_back("*");
}

bool PathPattern::admits(std::string_view relative, bool is_folder) const {
    // reached[i]: the path so far matches the first i parts.
    std::vector<bool> reached(parts_.size() + 1);
    reached[0] = true;
    for (const std::string_view name : split_at(relative, "/")) {
        std::vector<bool> next(reached.size());
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            if (!reached[i]) continue;
            if (parts_[i] == "**") {
                next[i] = true;
                reached[i + 1] = true;
            } else if (part_matches(parts_[i], name)) {
                next[i + 1] = true;
            }
        }
        reached = std::move(next);
    }
    return is_folder ? std::count(reached.begin(), reached.end() - 1, true) != 0 : reached.back();
}

}  // namespace vbproc
