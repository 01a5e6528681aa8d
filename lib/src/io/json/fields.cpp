#include "io/json/fields.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/words.h"

namespace vbproc {

std::string suggest_name(std::string_view typed, std::span<const std::string_view> names) {
    constexpr std::size_t most_listed = 20;
    if (const auto nearest = nearest_name(typed, names)) return fmt::format("did you mean {}?", *nearest);
    if (names.size() > most_listed) return "";
    return "write " + listed(std::vector<std::string>(names.begin(), names.end()), "or");
}

Error name_given_twice(const JsonNode& member, const JsonNode& first) {
    const std::string spelled = first.key == member.key ? "" : ", as " + in_quotes(first.key);
    const Location earlier = first.key_location();
    const std::string line = earlier.line == 0 ? "" : fmt::format("line {}, ", earlier.line);
    return Error{in_quotes(member.key) + " is given twice", member.key_location(),
                 fmt::format("keep one; the first is at {}column {}{}", line, earlier.column, spelled)};
}

JsonFields::JsonFields(const JsonNode& object, std::string_view noun, std::vector<std::string_view> names)
    : object_(&object), names_(std::move(names)), members_(names_.size()) {
    for (const JsonNode& member : object.as_object()) {
        auto name = std::ranges::find(names_, member.key);
        if (name == names_.end()) name = std::ranges::find(names_, name_key(member.key), name_key);
        if (name == names_.end()) {
            throw Error{fmt::format("unknown {} {}", noun, in_quotes(member.key)), member.key_location(),
                        suggest_name(member.key, names_)};
        }
        const JsonNode* first = std::exchange(members_[name - names_.begin()], &member);
        if (first) throw name_given_twice(member, *first);
    }
}

const JsonNode* JsonFields::find(std::string_view name) const {
    const JsonNode* member = members_.at(std::ranges::find(names_, name) - names_.begin());
    return member && !member->is_null() ? member : nullptr;
}

const JsonNode& JsonFields::at(std::string_view name) const {
    if (const JsonNode* member = find(name)) return *member;
    throw Error{fmt::format("{} has no '{}'", object_->is_member ? in_quotes(object_->key) : "this object", name),
                object_->whole_location(), fmt::format("add \"{}\"", name)};
}

}  // namespace vbproc
