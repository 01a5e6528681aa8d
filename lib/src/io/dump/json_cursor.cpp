#include "io/dump/json_cursor.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "core/locator.h"
#include "io/dump/parsed_vertices.h"

namespace vbproc {
namespace {

/// What each byte outside a string does to the depth of brackets.
constexpr std::array<std::int8_t, 256> depth_change = [] {
    std::array<std::int8_t, 256> change{};
    change['['] = change['{'] = 1;
    change[']'] = change['}'] = -1;
    return change;
}();

}  // namespace

void JsonText::fail(std::string message, std::string_view part, std::string help) const {
    throw Error{std::move(message), Locator{file, text}.of(part), std::move(help)};
}

void JsonCursor::slip() const {
    source_.fail("this is not valid JSON", {at_, at_ == end_ ? at_ : at_ + 1});
}

void JsonCursor::expect_end() {
    if (!rest().empty()) slip();
}

char JsonCursor::peek_past_space() {
    while (at_ != end_) {
        const std::string_view ahead{at_, end_};
        if (*at_ == ' ' || *at_ == '\n' || *at_ == '\r' || *at_ == '\t') {
            ++at_;
        } else if (ahead.starts_with("//")) {
            at_ += std::min(ahead.find_first_of("\r\n"), ahead.size());
        } else if (ahead.starts_with("/*")) {
            const std::size_t close = ahead.find("*/", 2);
            if (close == std::string_view::npos) slip();
            at_ += close + 2;
        } else {
            return *at_;
        }
    }
    return 0;
}

std::string_view JsonCursor::take_string() {
    expect('"');
    const char* start = at_;
    for (const char* look = start; look != end_; ++look) {
        if (*look == '"') {
            at_ = look + 1;
            return {start, look};
        }
        if (*look == '\\' && look + 1 != end_) ++look;
    }
    slip();
}

std::string_view JsonCursor::take_value() {
    const char first = peek();
    const char* start = at_;
    if (first == '"') {
        take_string();
    } else if (first == '[' || first == '{') {
        pass_brackets(nullptr);
    } else {
        const std::string_view ahead = rest();
        at_ += std::min(ahead.find_first_of(",]} \t\r\n/"), ahead.size());
        if (at_ == start) slip();
    }
    return {start, at_};
}

std::vector<std::string_view> JsonCursor::take_list_in_pieces() {
    std::vector<const char*> cuts{rest().data()};
    pass_brackets(&cuts);
    if (at_[-1] != ']') slip();
    cuts.push_back(at_ - 1);
    std::vector<std::string_view> pieces;
    for (std::size_t i = 1; i < cuts.size(); ++i) pieces.emplace_back(cuts[i - 1] + 1, cuts[i]);
    if (pieces.size() == 1 && JsonCursor{source_, pieces.front()}.rest().empty()) pieces.clear();
    return pieces;
}

void JsonCursor::pass_brackets(std::vector<const char*>* cuts) {
    std::ptrdiff_t depth = 0;
    const char* last_cut = at_;
    for (const char* look = at_; look != end_;) {
        if (*look == '"' || *look == '/') {
            at_ = look;
            if (*look == '"') {
                take_string();
            } else if (peek_past_space() == '/') {
                slip();
            }
            look = at_;
            continue;
        }
        depth += depth_change[static_cast<unsigned char>(*look++)];
        if (depth > 1) continue;
        if (depth == 0) return move_to(look);
        if (cuts && std::cmp_greater(look - last_cut, text_piece_bytes) && look[-1] == ',') {
            last_cut = cuts->emplace_back(look - 1);
        }
    }
    at_ = end_;
    slip();
}

}  // namespace vbproc
