#include "io/json/node.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <utility>

#include "core/json_value.h"
#include "core/words.h"
#include "io/text/numbers.h"

namespace vbproc {
namespace {

std::string describe_node(const JsonNode& node) {
    constexpr std::size_t longest_number = 40;
    if (node.is_object()) return "an object";
    if (node.is_array()) return "a list of " + counted(node.children.size(), "item");
    if (node.is_string()) return "the string " + in_quotes(node.text);
    return node.spelling.size() > longest_number ? in_quotes(node.spelling) : std::string(node.spelling);
}

std::string name_node(const JsonNode& node) {
    if (node.is_member) return in_quotes(node.key);
    std::string_view list = node.key_spelling;
    if (list.starts_with('"')) list = list.substr(1, list.size() - 2);
    return list.empty() ? "this" : "an item of " + in_quotes(list);
}

/// What to type for a string that stands where a float belongs.
std::string help_for_quoted_float(const std::string& text) {
    float value = 0;
    if (const auto bits = parse_dword(text); bits && to_lower(text).starts_with("0x")) {
        return fmt::format("a float is never its bit pattern: write {}", json_number(std::bit_cast<float>(*bits)));
    }
    const char* stop = scan_float(text.data(), text.data() + text.size(), value);
    if (!stop || !(*stop == '\0' || equal_ignoring_case(stop, "f"))) return "";
    return fmt::format("write {}", json_number(value));
}

}  // namespace

JsonSource::JsonSource(std::string file, std::string&& text, std::uint64_t first_line)
    : file_(std::move(file)), kept_(std::move(text)), text_(kept_), first_line_(first_line) {}

JsonSource::JsonSource(std::string file, std::string_view text) : file_(std::move(file)), text_(text) {}

Location JsonSource::locate(std::string_view part) const {
    constexpr std::size_t step = 2048;
    const std::size_t checkpoint = static_cast<std::size_t>(part.data() - text_.data()) / step;
    const std::scoped_lock lock{mutex_};
    if (checkpoints_.empty()) checkpoints_.emplace_back(file_, text_, first_line_);
    while (checkpoints_.size() <= checkpoint) {
        Locator next = checkpoints_.back();
        static_cast<void>(next.at(checkpoints_.size() * step));
        checkpoints_.push_back(std::move(next));
    }
    return Locator(checkpoints_[checkpoint]).of(part);
}

Location JsonNode::whole_location() const {
    if (!is_member) return location();
    return source->locate({key_spelling.data(), spelling.data() + spelling.size()});
}

Error JsonNode::mismatch(std::string_view expected, std::string help) const {
    return Error{fmt::format("{} must be {}, but is {}", name_node(*this), expected, describe_node(*this)), location(),
                 std::move(help)};
}

bool JsonNode::as_bool() const {
    const std::string_view word = is_string() ? std::string_view{text} : spelling;
    if (is_number() && (as_double() == 0 || as_double() == 1)) return as_double() == 1;
    if (word == "1" || equal_ignoring_case(word, "true")) return true;
    if (word == "0" || equal_ignoring_case(word, "false")) return false;
    throw mismatch("true or false");
}

float JsonNode::as_float() const {
    using Limits = std::numeric_limits<float>;
    if (is_number()) {
        float value = 0;
        static_cast<void>(scan_float(spelling.data(), spelling.data() + spelling.size(), value));
        if (std::isinf(value)) throw mismatch("within a float's range of 3.4e38", "write \"inf\" for infinity");
        return value;
    }
    if (equal_ignoring_case(text, "nan")) return Limits::quiet_NaN();
    if (equal_ignoring_case(text, "inf")) return Limits::infinity();
    if (equal_ignoring_case(text, "-inf")) return -Limits::infinity();
    throw mismatch("a number", help_for_quoted_float(text));
}

double JsonNode::as_double() const {
    if (!is_number()) return as_float();
    const std::string_view digits = spelling.substr(spelling.starts_with('+') ? 1 : 0);
    double value = 0;
    fast_float::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
}

std::uint32_t JsonNode::as_dword(std::uint32_t most) const {
    if (is_number()) {
        const double value = as_double();
        if (value >= 0 && value <= most && value == std::floor(value)) return static_cast<std::uint32_t>(value);
    } else if (const auto value = parse_dword(trim(text)); value && *value <= most) {
        return *value;
    }
    throw mismatch(fmt::format("a whole number from 0 to {}", most));
}

const std::string& JsonNode::as_string() const {
    if (!is_string()) throw mismatch("a string");
    return text;
}

std::span<const JsonNode> JsonNode::as_array() const {
    if (!is_array()) throw mismatch("a list", is_object() ? "put it in square brackets: [{...}]" : "");
    return children;
}

std::span<const JsonNode> JsonNode::as_object() const {
    if (!is_object()) throw mismatch("an object");
    return children;
}

}  // namespace vbproc
