#include "core/json_value.h"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <iterator>
#include <utility>

namespace vbproc {
namespace {

template <class Real>
std::string shortest_json_number(Real value) {
    if (std::isnan(value)) return R"("nan")";
    if (std::isinf(value)) return value > 0 ? R"("inf")" : R"("-inf")";
    if (value == 0 && std::signbit(value)) return "-0.0";  // many readers take -0 for an integer, and lose the sign
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

void append_json_character(std::string& out, std::uint32_t character) {
    constexpr std::string_view special = "\"\\\n\r\t";
    constexpr std::string_view letters = "\"\\nrt";
    constexpr std::string_view hex_digits = "0123456789abcdef";
    const std::size_t index = character < 0x80 ? special.find(static_cast<char>(character)) : std::string_view::npos;
    if (index != std::string_view::npos) {
        out += {'\\', letters[index]};
    } else if (character < 0x20 || (character >= 0x7f && character < 0xa0)) {
        out += {'\\', 'u', '0', '0', hex_digits[character / 16], hex_digits[character % 16]};
    } else {
        utf8::unchecked::append(character, std::back_inserter(out));
    }
}

}  // namespace

std::string json_number(float value) {
    return shortest_json_number(value);
}

std::string json_number(double value) {
    return shortest_json_number(value);
}

std::string json_string(std::string_view text) {
    const auto needs_no_escape = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, needs_no_escape)) return std::string(1, '"').append(text) + '"';
    std::string valid;
    utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
    std::string out = "\"";
    for (auto next = valid.cbegin(); next != valid.cend();) append_json_character(out, utf8::unchecked::next(next));
    return out + '"';
}

JsonValue JsonValue::array(std::initializer_list<JsonValue> items) {
    JsonValue array;
    array.kind_ = Kind::array;
    for (const JsonValue& item : items) array.push(item);
    return array;
}

JsonValue JsonValue::object(std::initializer_list<Member> members) {
    JsonValue object;
    object.kind_ = Kind::object;
    for (const Member& member : members) object.add(member.key, member.value);
    return object;
}

JsonValue& JsonValue::push(JsonValue item) {
    if (children_.use_count() != 1) {
        children_ = std::make_shared<std::vector<JsonValue>>(children().begin(), children().end());
    }
    children_->push_back(std::move(item));
    return *this;
}

JsonValue& JsonValue::add(std::string_view key, JsonValue value) {
    value.label_ = json_string(key) + ": ";
    return push(std::move(value));
}

JsonValue& JsonValue::append(const JsonValue& other) {
    for (const JsonValue& child : other.children()) push(child);
    return *this;
}

JsonValue& JsonValue::comment(std::string_view text) {
    const std::string escaped = json_string(text);  // so that no line end in the text can end the comment
    comment_ = text.empty() ? "" : "  // " + escaped.substr(1, escaped.size() - 2);
    return *this;
}

std::string JsonValue::one_line() const {
    std::string out;
    print_line(out);
    return out;
}

std::string JsonValue::pretty() const {
    std::string out;
    print_indented(out, 0);
    return out + '\n';
}

std::span<const JsonValue> JsonValue::children() const {
    if (!children_) return {};
    return *children_;
}

bool JsonValue::fits_one_line(std::size_t depth) const {
    constexpr std::size_t width = 100;
    const auto is_plain = [](const JsonValue& item) { return item.kind_ == Kind::scalar && item.comment_.empty(); };
    if (empty()) return true;
    return kind_ == Kind::array && std::ranges::all_of(children(), is_plain) &&
           2 * depth + label_.size() + one_line().size() <= width;
}

void JsonValue::print_line(std::string& out) const {
    if (kind_ == Kind::scalar) {
        out += text_;
        return;
    }
    out += kind_ == Kind::array ? '[' : '{';
    for (const JsonValue& child : children()) {
        if (&child != &children().front()) out += ", ";
        out += child.label_;
        child.print_line(out);
    }
    out += kind_ == Kind::array ? ']' : '}';
}

void JsonValue::print_indented(std::string& out, std::size_t depth) const {
    if (fits_one_line(depth)) {
        print_line(out);
        return;
    }
    out.append(kind_ == Kind::array ? "[" : "{").append(comment_).append("\n");
    for (const JsonValue& child : children()) {
        out.append(2 * depth + 2, ' ').append(child.label_);
        child.print_indented(out, depth + 1);
        if (&child != &children().back()) out += ',';
        if (!child.comment_.empty() && child.fits_one_line(depth + 1)) out += child.comment_;
        out += '\n';
    }
    out.append(2 * depth, ' ').append(kind_ == Kind::array ? "]" : "}");
}

}  // namespace vbproc
