#include "io/state/schema.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "core/words.h"
#include "io/state/matrices.h"
#include "io/state/names.h"
#include "io/state/settings.h"

namespace vbproc {
namespace {

using Json = JsonValue;

Json schema_ref(std::string_view name) {
    return Json::object({{"$ref", fmt::format("#/definitions/{}", name)}});
}

Json any_of(std::initializer_list<Json> choices) {
    return Json::object({{"anyOf", Json::array(choices)}});
}

Json of_type(std::string_view type) {
    return Json::object({{"type", type}});
}

Json string_like(const std::string& pattern) {
    return of_type("string").add("pattern", fmt::format("^({})$", pattern));
}

Json list_schema(const Json& item, std::size_t least, std::size_t most) {
    return of_type("array").add("items", item).add("minItems", least).add("maxItems", most);
}

Json floats_schema(std::size_t count) {
    return count == 1 ? schema_ref("float") : list_schema(schema_ref("float"), count, count);
}

/// Matches `name` in any letter case and with any underscores; schemas have no flag for that.
std::string free_spelling(std::string_view name) {
    std::string pattern;
    for (const char letter : name_key(name)) {
        const bool is_letter = letter >= 'a' && letter <= 'z';
        pattern += is_letter ? fmt::format("[{}{}]_*", letter, static_cast<char>(letter - 'a' + 'A'))
                             : fmt::format("{}_*", letter);
    }
    return pattern;
}

/// Matches any one of `names`, with or without the prefix. A number at the end of a name is not checked.
std::string names_pattern(const std::vector<std::string_view>& names, std::string_view prefix) {
    std::vector<std::string_view> stems;
    std::string pattern;
    for (const std::string_view name : names) {
        const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
        if (std::ranges::contains(stems, stem)) continue;
        pattern += (stems.empty() ? "" : "|") + free_spelling(stem);
        stems.push_back(stem);
    }
    const std::string start =
        prefix.empty() ? "" : fmt::format("(({})?{})?", free_spelling("D3D"), free_spelling(prefix.substr(3)));
    return fmt::format(R"({}({})(({}\()?\d+\)?)?)", start, pattern, free_spelling("matrix"));
}

/// `properties` are offered and checked. Other spellings of their names are only let pass.
Json object_schema(const Json& properties, const std::string& pattern) {
    return of_type("object").add("properties", properties).add("propertyNames", string_like(pattern));
}

Json named_schema(const ValueNames& names) {
    const std::vector<std::string_view> all = all_names(names);
    const Json other_spellings = names.are_flags() ? of_type("string") : string_like(names_pattern(all, names.prefix));
    return any_of({Json::object({{"enum", all}}), schema_ref("dword"), other_spellings});
}

Json matrix_schema() {
    Json builders = Json::object();
    std::vector<std::string_view> names;
    for (const MatrixBuilder& builder : matrix_builders()) {
        Json arguments = Json::object();
        for (const std::string_view parameter : builder.parameters)
            arguments.add(parameter, floats_schema(builder.floats));
        Json call = builder.parameters.empty() ? floats_schema(builder.floats)
                                               : object_schema(arguments, names_pattern(builder.parameters, ""))
                                                     .add("minProperties", builder.parameters.size());
        builders.add(builder.name, call.add("description", builder.summary));
        names.push_back(builder.name);
    }
    return any_of(
        {list_schema(floats_schema(4), 4, 4), floats_schema(16),
         object_schema(builders, names_pattern(names, "D3DXMatrix")).add("minProperties", 1).add("maxProperties", 1),
         of_type("array").add("items", schema_ref("matrix")).add("minItems", 1)});
}

Json setting_schema(const Setting& setting);

Json group_schema(const Setting& group) {
    constexpr std::uint32_t last_offered = 256 + 3;  // world3: a menu of all 256 would hide the other names
    const bool is_file = &group == &state_settings();
    Json properties = Json::object();
    std::vector<std::string_view> names;
    for (const Setting& member : group.members) {
        if (member.number.value_or(0) <= last_offered) properties.add(member.name, setting_schema(member));
        names.emplace_back(member.name);
    }
    std::string pattern = names_pattern(names, group.prefix);
    if (group.members[0].number) pattern += R"(|\d+|0[xX][0-9a-fA-F]+)";
    for (const std::string_view annotation : state_annotations) {
        if (is_file) pattern += fmt::format("|{}{}", annotation.starts_with('$') ? "\\" : "", annotation);
    }
    Json schema = object_schema(properties, pattern);
    if (group.members[0].kind == SettingKind::matrix)
        schema.add("additionalProperties", setting_schema(group.members[1]));
    return schema;
}

Json value_schema(const Setting& setting) {
    switch (setting.kind) {
        case SettingKind::unused:
            return Json::object({{"not", of_type("object")}});
        case SettingKind::boolean:
            return schema_ref("boolean");
        case SettingKind::whole:
            return schema_ref("dword");
        case SettingKind::real:
            return schema_ref("float");
        case SettingKind::packed_color:
        case SettingKind::color:
            return schema_ref("color");
        case SettingKind::named:
            return named_schema(*setting.names);
        case SettingKind::fvf:
            return any_of(
                {of_type("string").add("examples", Json::array({"XYZRHW|DIFFUSE|TEX1"})), schema_ref("dword")});
        case SettingKind::vector:
            return floats_schema(3);
        case SettingKind::plane:
            return floats_schema(4);
        case SettingKind::matrix:
            return schema_ref("matrix");
        case SettingKind::list:
            return list_schema(setting_schema(setting.members[0]), 0, setting.limit);
        default:
            return group_schema(setting);
    }
}

/// null restores any default.
Json setting_schema(const Setting& setting) {
    const std::string_view summary = setting.kind == SettingKind::unused ? "does not touch vertices" : setting.summary;
    return Json::object({{"description", summary}}).append(any_of({value_schema(setting), of_type("null")}));
}

Json schema_definitions() {
    const Json integer = of_type("integer").add("minimum", 0).add("maximum", 0xffffffffU);
    const std::string hexadecimal = "0[xX][0-9a-fA-F]+";
    return Json::object(
        {{"boolean", any_of({of_type("boolean"), Json::object({{"enum", Json::array({0, 1})}}),
                             string_like(fmt::format("{}|{}|0|1", free_spelling("true"), free_spelling("false")))})},
         {"dword", any_of({integer, string_like(hexadecimal + R"(|\d+)")})},
         {"float",
          any_of({of_type("number"), string_like(fmt::format("{}|-?{}", free_spelling("nan"), free_spelling("inf")))})},
         {"color", any_of({list_schema(schema_ref("float"), 3, 4),
                           string_like(hexadecimal).add("examples", Json::array({"0xffffffff"})), integer})},
         {"matrix", matrix_schema()}});
}

}  // namespace

JsonValue state_schema() {
    return Json::object({{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", state_settings().summary}})
        .append(group_schema(state_settings()))
        .add("definitions", schema_definitions());
}

}  // namespace vbproc
