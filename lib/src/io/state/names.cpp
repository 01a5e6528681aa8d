#include "io/state/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "core/splitting.h"
#include "core/words.h"
#include "io/json/fields.h"

namespace vbproc {
namespace {

/// The `name_key` of `typed` without `prefix`, which may itself lack its "D3D": D3DFOG_LINEAR, FOG_LINEAR.
std::string key_without_prefix(std::string_view typed, std::string_view prefix) {
    std::string key = name_key(typed);
    if (prefix.empty()) return key;
    const std::string full = name_key(prefix);
    if (key.starts_with(full)) return key.substr(full.size());
    // With its underscore, so that no name loses its first letters.
    const std::string_view brief = prefix.substr(3);
    return equal_ignoring_case(typed.substr(0, brief.size()), brief) ? name_key(typed.substr(brief.size())) : key;
}

/// The n of "worldN" and D3DTS_WORLDMATRIX(n), or of "textureN".
std::optional<std::uint32_t> number_after(std::string_view stem, std::string_view key) {
    if (!key.starts_with(stem)) return std::nullopt;
    key.remove_prefix(stem.size());
    if (key.starts_with("matrix(") && key.ends_with(')')) key = key.substr(7, key.size() - 8);
    return parse_dword(key);
}

const Setting* member_called(const Setting& group, std::string_view typed) {
    const auto find = [&](const auto& matches) {
        const auto found = std::ranges::find_if(group.members, matches);
        return found == group.members.end() ? nullptr : &*found;
    };
    if (const Setting* exact = find([&](const Setting& member) { return member.name == typed; })) return exact;
    if (const auto number = parse_dword(typed))
        return find([&](const Setting& member) { return member.number == number; });
    std::string key = key_without_prefix(typed, group.prefix);
    if (const auto world = number_after("world", key)) key = *world == 0 ? "world" : fmt::format("world{}", *world);
    return find([&](const Setting& member) { return name_key(member.name) == key; });
}

/// For a name that is right, but in the wrong place.
std::string sections_with(std::string_view typed) {
    std::vector<std::string> places;
    for (const Setting& section : state_settings().members) {
        const bool is_list = section.kind == SettingKind::list;
        const Setting* member = member_called(is_list ? section.members[0] : section, typed);
        if (member) places.push_back(fmt::format("{}{}.{}", section.name, is_list ? ".0" : "", member->name));
    }
    if (const Setting* section = member_called(state_settings(), typed)) {
        return fmt::format("{} is a section of its own; is a }} missing before it?", section->name);
    }
    return places.empty() ? "" : fmt::format("it belongs elsewhere: {}", listed(places, "or"));
}

Error unknown_setting(const Setting& group, const JsonNode& member) {
    const std::string key = key_without_prefix(member.key, group.prefix);
    const std::string message = fmt::format("unknown {} {}", group.noun, in_quotes(member.key));
    if (group.name == "transforms" && (number_after("world", key) || number_after("texture", key))) {
        const bool world = key.starts_with("world");
        const std::size_t limit = world ? max_world_matrices : max_stages;
        return Error{fmt::format("{} is past the limit of {} {} matrices", in_quotes(member.key), limit,
                                 world ? "world" : "texture"),
                     member.key_location(), fmt::format("they are numbered from 0 to {}", limit - 1)};
    }
    if (&group == &state_settings() && (key == "vertices" || key == "fvf" || key == "asset")) {
        return Error{message, member.key_location(), "this looks like a mesh or a dump, not a render state"};
    }
    std::vector<std::string_view> names;
    names.reserve(group.members.size());
    for (const Setting& known : group.members) names.emplace_back(known.name);
    std::string help = parse_dword(key) ? "" : sections_with(member.key);
    if (help.empty()) help = suggest_name(key, names);
    if (help.empty()) help = "`vbproc state` shows the names that matter";
    return Error{message, member.key_location(), help};
}

const NamedValue* value_called(std::string_view typed, const ValueNames& names) {
    const std::string key = key_without_prefix(typed, names.prefix);
    const auto found = std::ranges::find_if(names.values, [&](const NamedValue& value) {
        // Among flags, TCI_ and LOCK_ are prefixes too.
        const std::size_t tag = names.are_flags() ? value.name.find('_') + 1 : 0;
        const std::string known = name_key(value.name);
        return key == known || key == "d3d" + known || key == name_key(value.name.substr(tag));
    });
    return found == names.values.end() ? nullptr : &*found;
}

std::uint32_t read_named_words(const JsonNode& node, const ValueNames& names) {
    std::uint32_t sum = 0;
    for (const std::string_view part : split_at(node.text, names.are_flags() ? "|+," : "")) {
        const std::string_view word = trim(part);
        if (const auto number = parse_dword(word)) {
            sum |= *number;
            continue;
        }
        const NamedValue* named = value_called(word, names);
        if (!named) {
            throw Error{fmt::format("unknown value {} for {}", in_quotes(word), in_quotes(node.key)), node.location(),
                        suggest_name(key_without_prefix(word, names.prefix), all_names(names))};
        }
        const std::uint32_t earlier = sum & named->field;
        if (earlier != 0 && named->value != 0 && earlier != named->value) {
            throw Error{
                fmt::format("{} and {} are values of one bit field, not flags", names.spell(earlier), named->name),
                node.location(), "keep one of them"};
        }
        sum |= named->value;
    }
    return sum;
}

}  // namespace

std::vector<std::string_view> all_names(const ValueNames& names) {
    std::vector<std::string_view> all;
    all.reserve(names.values.size());
    for (const NamedValue& value : names.values) all.push_back(value.name);
    return all;
}

const Setting& find_setting(const Setting& group, const JsonNode& member) {
    if (const Setting* setting = member_called(group, member.key)) return *setting;
    throw unknown_setting(group, member);
}

std::uint32_t read_named_value(const JsonNode& node, const ValueNames& names) {
    const bool right_type = node.is_number() || node.is_string();
    if (right_type) {
        const std::uint32_t value = node.is_number() ? node.as_dword() : read_named_words(node, names);
        if (names.allows(value)) return value;
    }
    std::vector<std::string> choices;
    choices.reserve(names.values.size());
    for (const NamedValue& value : names.values) {
        choices.push_back(
            fmt::format(fmt::runtime(names.are_flags() ? "{} ({:#x})" : "{} ({})"), value.name, value.value));
    }
    if (!names.are_flags()) throw node.mismatch("one of its enum's names or numbers", "write " + listed(choices, "or"));
    throw node.mismatch(right_type ? "made of known flags" : "a number or a string of flags",
                        "the flags are " + listed(choices));
}

}  // namespace vbproc
