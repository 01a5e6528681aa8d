#include "core/words.h"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <vector>

namespace vbproc {
namespace {

char lower_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Insertions, deletions, substitutions, and swaps of two neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> before(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::ranges::iota(row, 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        before.swap(last);
        last.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) row[j] = std::min(row[j], before[j - 2] + 1);
        }
    }
    return row.back();
}

}  // namespace

std::string to_lower(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lower_letter);
    return lower;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lower_letter, lower_letter);
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return text.substr(text.size());
    return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::string name_key(std::string_view name) {
    std::string key = to_lower(name);
    std::erase(key, '_');
    return key;
}

std::optional<std::string_view> nearest_name(std::string_view typed, std::span<const std::string_view> candidates) {
    constexpr std::size_t longest_name = 64;
    const std::string key = name_key(typed.substr(0, longest_name));
    const std::size_t tolerated = std::max<std::size_t>(key.size() * 2 / 5, 1);
    std::optional<std::string_view> nearest;
    std::size_t least = tolerated + 1;
    for (const std::string_view candidate : candidates) {
        const std::string candidate_key = name_key(candidate);
        std::size_t distance = edit_distance(key, candidate_key);
        // A name that was cut short, such as SPECULAR for SPECULARENABLE, is a slip however much is missing.
        if (key.size() >= 3 && candidate_key.starts_with(key)) distance = std::min(distance, tolerated);
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::optional<std::uint32_t> parse_dword(std::string_view text) {
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    if (hexadecimal) text.remove_prefix(2);
    std::uint32_t value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value, hexadecimal ? 16 : 10);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return value;
}

std::string counted(std::uint64_t count, std::string_view singular, std::string_view plural) {
    std::string text = std::to_string(count) + ' ';
    if (count == 1) return text.append(singular);
    return plural.empty() ? text.append(singular) + 's' : text.append(plural);
}

std::string listed(std::span<const std::string> items, std::string_view conjunction) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i > 0 && i + 1 < items.size()) text += ", ";
        if (i > 0 && i + 1 == items.size()) text.append(" ").append(conjunction).append(" ");
        text += items[i];
    }
    return text;
}

std::string in_quotes(std::string_view word) {
    constexpr std::size_t longest = 60;
    std::string text = "'";
    return text.append(word.substr(0, longest)).append(word.size() > longest ? "...'" : "'");
}

}  // namespace vbproc
