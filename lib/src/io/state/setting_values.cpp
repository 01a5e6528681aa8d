#include "io/state/setting_values.h"

#include "io/json/values.h"
#include "io/state/matrices.h"
#include "io/state/names.h"
#include "io/state/suspicious_values.h"

namespace vbproc {
namespace {

SettingValue read_plain_setting(const Setting& setting, const JsonNode& node) {
    switch (setting.kind) {
        case SettingKind::boolean:
            return to_dword(node.as_bool());
        case SettingKind::whole:
            return node.as_dword();
        case SettingKind::real:
            return to_dword(node.as_float());
        case SettingKind::packed_color:
            return read_packed_color(node);
        case SettingKind::named:
            return read_named_value(node, *setting.names);
        case SettingKind::color:
            return read_color(node);
        case SettingKind::vector:
            return read_floats<3>(node);
        case SettingKind::plane:
            return read_floats<4>(node);
        case SettingKind::matrix:
            return read_matrix(node);
        default:
            if (node.is_object()) throw node.mismatch("a value");
            return 0U;
    }
}

Fvf read_dest_fvf(const JsonNode& node, Findings& warnings) {
    if (!node.is_number() && !node.is_string()) throw node.mismatch(R"(an FVF such as "XYZRHW|DIFFUSE" or "0x44")");
    const std::string text = node.is_number() ? std::to_string(node.as_dword()) : node.text;
    return parse_fvf(text, FvfUse::destination, node.location(), warnings);
}

JsonValue dword_json(const Setting& setting, std::uint32_t dword) {
    switch (setting.kind) {
        case SettingKind::boolean:
            return from_dword<bool>(dword);
        case SettingKind::real:
            return from_dword<float>(dword);
        case SettingKind::packed_color:
            return packed_color_json(dword);
        case SettingKind::fvf:
            return to_string(Fvf{dword});
        default:
            const std::string name = setting.names ? setting.names->spell(dword) : "";
            return name.empty() ? JsonValue(dword) : JsonValue(name);
    }
}

}  // namespace

SettingValue read_setting(const Setting& setting, const JsonNode& node, Findings& warnings) {
    if (setting.kind == SettingKind::fvf) return read_dest_fvf(node, warnings).code();
    const SettingValue value = read_plain_setting(setting, node);
    const bool packed = setting.kind == SettingKind::packed_color;
    if (packed || setting.kind == SettingKind::color) warn_of_suspicious_color(node, packed, warnings);
    if (setting.kind == SettingKind::real) warn_of_float_bits(node, warnings);
    return value;
}

JsonValue setting_json(const Setting& setting, const SettingValue& value) {
    if (const auto* dword = std::get_if<std::uint32_t>(&value)) return dword_json(setting, *dword);
    if (const auto* matrix = std::get_if<Matrix>(&value)) return matrix->rows;
    if (const auto* vector = std::get_if<Vec3>(&value)) return *vector;
    return std::get<Vec4>(value);
}

}  // namespace vbproc
