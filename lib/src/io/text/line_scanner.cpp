#include "io/text/line_scanner.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/words.h"
#include "io/text/numbers.h"

namespace vbproc {
namespace {

/// The start of the next line if the backslash is the last thing on its own; else the backslash.
const char* skip_continuation(const char* backslash) {
    const char* at = backslash + 1;
    while (*at == ' ' || *at == '\t') ++at;
    if (at[0] == '\r' && at[1] == '\n') return at + 2;
    return *at == '\r' || *at == '\n' ? at + 1 : backslash;
}

constexpr const char* not_ascii_help =
    "it holds a character that is not ASCII, such as a typographic minus or a no-break space";

bool is_plain_ascii(std::string_view word) {
    return std::ranges::none_of(word, [](char byte) { return static_cast<unsigned char>(byte) > 127; });
}

std::string help_for_number(std::string_view word) {
    const std::size_t comma = word.find(',');
    if (comma != std::string_view::npos && comma + 1 < word.size()) {
        return "a comma may be a decimal comma or a separator: write decimals with a point, and put spaces between "
               "numbers";
    }
    if (word.find_first_of(",;") != std::string_view::npos) return "put only spaces between numbers";
    return is_plain_ascii(word) ? "" : not_ascii_help;
}

}  // namespace

std::string_view LineScanner::keyword() {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    if (word_at(at_).starts_with(byte_order_mark)) at_ = skip_gap(at_ + byte_order_mark.size());
    return word();
}

bool LineScanner::take_in_any_case(std::string_view keyword) {
    const bool found = equal_ignoring_case(word_at(at_), keyword);
    if (found) word();
    return found;
}

std::string LineScanner::stem_of(std::string_view word) {
    while (!is_plain_ascii(word.substr(0, 1))) word.remove_prefix(1);
    const std::string lower = to_lower(word);
    return lower.substr(0, lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"));
}

void LineScanner::refuse_keyword(std::string_view word, std::string_view format, std::string help) const {
    fail(word.data(), fmt::format("{} is not an {} keyword", in_quotes(word), format),
         is_plain_ascii(word) ? std::move(help) : not_ascii_help);
}

std::string_view LineScanner::word_at(const char* place) {
    if (*place == '#') return {place, place};
    const char* stop = place;
    for (;; ++stop) {
        const Kind found = kind(*stop);
        const bool goes_on = found == Kind::word || (found == Kind::comment && stop[-1] == '.') ||
                             (found == Kind::backslash && skip_continuation(stop) == stop);
        if (!goes_on) return {place, stop};
    }
}

const char* LineScanner::skip_gap(const char* at) {
    for (;;) {
        while (kind(*at) == Kind::blank) ++at;
        const char* const next = *at == '\\' ? skip_continuation(at) : at;
        if (next == at) return at;
        at = next;
    }
}

const char* LineScanner::skip_empty_lines(const char* at, const char* end) {
    while (at < end) {
        at = skip_gap(at);
        if (kind(*at) < Kind::line_end) return at;
        at = find_line_end(at) + 1;
    }
    return end;
}

const char* LineScanner::find_line_end(const char* at) {
    while (kind(*at) != Kind::line_end) ++at;
    return at;
}

const char* LineScanner::read_name(const char* at, std::string& name) {
    // A name may end in a backslash or hold a '#', so these mean more only at the start of a word.
    for (bool starts_word = true; kind(*at) != Kind::line_end;) {
        if (starts_word && *at == '#' && !is_digit(at[1])) break;
        if (starts_word && *at == '\\' && skip_gap(at) != at) {
            at = skip_gap(at);
        } else {
            starts_word = kind(*at) == Kind::blank;
            name += *at++;
        }
    }
    name.resize(name.find_last_not_of(" \t\f\v\x1a") + 1);
    return at;
}

LineScanner::Number LineScanner::unusual_number(const TextChunk& chunk, const char* at) {
    const std::string_view word = word_at(at);
    if (word.empty()) fail_at(chunk, at, "the line ends where a number should be", {});
    const char* const end = word.data() + word.size();
    float value = 0;
    if (scan_float(at, end, value) != end) {
        fail_at(chunk, at, fmt::format("{} is not a number", in_quotes(word)), help_for_number(word));
    }
    if (overflowed(value, word)) {
        fail_at(chunk, at, fmt::format("{} is too large for a 32-bit float", in_quotes(word)), {});
    }
    return {skip_gap(end), value};
}

void LineScanner::fail_at(const TextChunk& chunk, const char* place, std::string message, std::string help) {
    const std::string_view word = word_at(place);
    if (word.contains('\0')) {
        message = "the file holds NUL bytes, so it is damaged, binary, or UTF-16 with no byte order mark";
        help = "if it is text, save it as UTF-8";
    }
    throw Error{std::move(message), chunk.locate(word), std::move(help)};
}

}  // namespace vbproc
