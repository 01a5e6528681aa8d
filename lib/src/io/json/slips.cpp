#include "io/json/slips.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/json_value.h"
#include "core/words.h"
#include "io/json/tokens.h"
#include "io/text/numbers.h"

namespace vbproc {
namespace {

/// Drops the digits at the front, and says how many there were.
std::size_t take_digits(std::string_view& text) {
    std::size_t count = 0;
    while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
    text.remove_prefix(count);
    return count;
}

bool take_one_of(std::string_view& text, std::string_view choices) {
    const bool found = !text.empty() && choices.contains(text[0]);
    if (found) text.remove_prefix(1);
    return found;
}

bool is_json_number(std::string_view text) {
    take_one_of(text, "-");
    if (!take_one_of(text, "0") && take_digits(text) == 0) return false;
    if (take_one_of(text, ".") && take_digits(text) == 0) return false;
    if (take_one_of(text, "eE")) {
        take_one_of(text, "+-");
        if (take_digits(text) == 0) return false;
    }
    return text.empty();
}

std::string write_in_double_quotes(std::string_view word) {
    constexpr std::size_t longest_shown = 80;
    return word.size() > longest_shown ? "put it in double quotes" : "write " + json_string(word);
}

/// The length of the escape that starts `text`; 0 if JSON has no such escape.
std::size_t escape_length(std::string_view text) {
    text.remove_prefix(1);
    if (take_one_of(text, "\"\\/bfnrt")) return 2;
    return text.size() > 4 && text[0] == 'u' && parse_dword(fmt::format("0x{}", text.substr(1, 4))) ? 6 : 0;
}

std::optional<JsonSlip> slip_in_string(std::string_view token) {
    if (token[0] == '\'') {
        const std::string_view inside = token.substr(1, token.size() - (token.ends_with('\'') ? 2 : 1));
        return JsonSlip{token, "JSON has no single quotes", write_in_double_quotes(inside)};
    }
    const std::size_t start = 1 + plain_blocks_length(token.substr(1));
    for (std::size_t i = start; i < token.size(); ++i) {
        if (token[i] == '"') {
            const std::size_t invalid = utf8::find_invalid(token.begin() + start, token.end()) - token.begin();
            if (invalid == token.size()) return std::nullopt;
            return JsonSlip{token.substr(invalid, 1), "this string is not UTF-8", "save the file as UTF-8"};
        }
        if (static_cast<unsigned char>(token[i]) < ' ') {
            const std::string_view control = token.substr(i, 1);
            const std::string quoted = json_string(control);
            return JsonSlip{control, "a string holds a tab or another control character",
                            "write " + quoted.substr(1, quoted.size() - 2)};
        }
        if (token[i] != '\\') continue;
        const std::size_t length = escape_length(token.substr(i));
        if (length == 0) {
            return JsonSlip{token.substr(i, 2), "this backslash starts no escape of JSON",
                            R"(write \\ for a backslash; in a path, / does as well)"};
        }
        i += length - 1;
    }
    return JsonSlip{token, "this string has no closing quote", "add \" before the end of the line"};
}

/// With the same digits, and no plus sign, leading zero or bare point.
std::string respelled(std::string_view number) {
    std::string text = number.starts_with('-') ? "-" : "";
    take_one_of(number, "+-");
    while (number.starts_with('0')) number.remove_prefix(1);
    const std::string_view digits = number;
    const std::size_t whole = take_digits(number);
    text += whole == 0 ? "0" : digits.substr(0, whole);
    if (number.starts_with('.') && number.find_first_of("0123456789") != 1) number.remove_prefix(1);
    constexpr std::size_t longest_shown = 80;
    return text.append(number).substr(0, longest_shown);
}

/// A number as C, a shader or a debugger spells it.
std::optional<JsonSlip> slip_in_number(std::string_view token) {
    if (token.starts_with("0x") || token.starts_with("0X")) {
        const std::string_view digits = token.substr(0, token.find_last_not_of("uUlL") + 1);
        return JsonSlip{token, "JSON has no hexadecimal numbers", write_in_double_quotes(digits)};
    }
    float value = 0;
    const char* stop = scan_float(token.data(), token.data() + token.size(), value);
    if (!stop) return std::nullopt;
    const std::string_view number = token.substr(0, stop - token.data());
    const std::string_view suffix = token.substr(number.size());
    if (suffix.size() > 2 || suffix.find_first_not_of("fFdDuUlL") != std::string_view::npos) return std::nullopt;
    const std::string help = "write " + (std::isfinite(value) ? respelled(number) : json_number(value));
    if (!std::isfinite(value)) return JsonSlip{token, "JSON has no number for " + in_quotes(token), help};
    if (!suffix.empty()) return JsonSlip{token, "a JSON number has no suffix such as " + in_quotes(suffix), help};
    return JsonSlip{token, in_quotes(token) + " is not how JSON spells a number", help};
}

JsonSlip slip_in_word(std::string_view token) {
    const std::string lower = to_lower(token);
    const bool means_null = lower == "null" || lower == "none" || lower == "nil" || lower == "nullptr";
    // NONE is a fog mode, and None is Python's null.
    if (lower == "true" || lower == "false" || (means_null && token != "NONE")) {
        return {token, in_quotes(token) + " is not a word of JSON", "write " + (means_null ? "null" : lower)};
    }
    if (auto slip = slip_in_number(token)) return *slip;
    const bool starts_as_number = token.find_first_of("+-.0123456789") == 0;
    const bool names_something = std::ranges::count_if(lower, [](char c) { return c >= 'a' && c <= 'z'; }) > 3;
    if ((starts_as_number && !names_something) || token.find_first_of("*/") != std::string_view::npos) {
        return {token, in_quotes(token) + " is not a number", "write one plain number, such as -1.5 or 2e-3"};
    }
    return {token, in_quotes(token) + " has no quotes", write_in_double_quotes(token)};
}

}  // namespace

bool is_json_literal(std::string_view token) {
    return is_json_number(token) || token == "true" || token == "false" || token == "null";
}

std::optional<JsonSlip> slip_in_value(std::string_view token) {
    if (token[0] == '"' || token[0] == '\'') return slip_in_string(token);
    if (is_json_literal(token)) return std::nullopt;
    if (auto slip = stray_token(token)) return slip;
    return slip_in_word(token);
}

std::optional<JsonSlip> slip_in_name(std::string_view token) {
    if (token[0] == '"' || token[0] == '\'') return slip_in_string(token);
    if (auto slip = stray_token(token)) return slip;
    return JsonSlip{token, "the name " + in_quotes(token) + " has no quotes", write_in_double_quotes(token)};
}

std::optional<JsonSlip> stray_token(std::string_view token) {
    struct Stray {
        std::string_view start;
        std::string_view message;
        std::string_view help;
    };
    static constexpr std::array strays{
        Stray{"/*", "this comment never ends", "close it with */"},
        Stray{"#", "# does not start a comment in JSON", "start a comment with //"},
        Stray{"(", "JSON has no round brackets", "write a list as [1, 2, 3]"},
        Stray{"```", "this is the fence of a Markdown code block", "remove this line, and the closing one"},
        Stray{"\u201c", "this is a typographic quote", "write a plain \""},
        Stray{"\u201d", "this is a typographic quote", "write a plain \""},
        Stray{"\u201e", "this is a typographic quote", "write a plain \""},
        Stray{"\u2018", "this is a typographic quote", "write a plain \""},
        Stray{"\u2212", "this is a typographic minus sign", "write a plain -"},
        Stray{"\u2013", "this is a dash", "write a plain -"},
        Stray{"\u00a0", "this is a no-break space", "write a plain space"},
        Stray{"\ufeff", "there is a byte order mark inside the text", "remove it"},
    };
    if (token.starts_with('"')) return std::nullopt;
    for (const Stray& stray : strays) {
        if (!token.starts_with(stray.start)) continue;
        return JsonSlip{token.substr(0, stray.start.size()), std::string(stray.message), std::string(stray.help)};
    }
    if (std::ranges::any_of(token, [](char byte) { return static_cast<unsigned char>(byte) < ' '; })) {
        return JsonSlip{token.substr(0, 1), "this is not text: it is binary data, or UTF-16 with no byte order mark",
                        "give a JSON file, saved as UTF-8"};
    }
    return std::nullopt;
}

}  // namespace vbproc
