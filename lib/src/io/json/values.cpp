#include "io/json/values.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/words.h"
#include "io/json/fields.h"

namespace vbproc {
namespace {

/// For a colour as CSS or a debugger writes it: "#ff8000", "ffff8000".
std::string help_for_color(std::string_view text) {
    const bool css = text.starts_with('#');
    const std::string_view digits = text.substr(css ? 1 : 0);
    if (parse_dword(fmt::format("0x{}", digits))) {
        if (digits.size() == 6) return fmt::format("write \"0xff{}\"", digits);
        if (digits.size() == 8 && !css) return fmt::format("write \"0x{}\"", digits);
    }
    return "write \"0xAARRGGBB\", or [r, g, b] or [r, g, b, a] with 1 as full";
}

PackedColor read_color_dword(const JsonNode& node) {
    if (node.is_number()) return node.as_dword();
    const std::string_view text = trim(node.text);
    const auto packed = parse_dword(text);
    if (packed && to_lower(text).starts_with("0x")) return *packed;
    throw node.mismatch("a colour", help_for_color(text));
}

}  // namespace

void read_floats(const JsonNode& node, std::span<float> into) {
    if (!node.is_array() || node.children.size() != into.size()) {
        throw node.mismatch("a list of " + counted(into.size(), "number"));
    }
    std::ranges::transform(node.children, into.begin(), &JsonNode::as_float);
}

Matrix read_matrix_numbers(const JsonNode& node) {
    const bool in_rows = node.children.size() == 4 && node.children[0].is_array();
    if (!node.is_array() || (!in_rows && node.children.size() != 16)) {
        throw node.mismatch("a matrix of 4 rows of 4 numbers, or of 16 numbers");
    }
    Matrix matrix;
    if (in_rows) {
        for (std::size_t row = 0; row < 4; ++row) read_floats(node.children[row], matrix.rows[row]);
    } else {
        for (std::size_t i = 0; i < 16; ++i) matrix.rows[i / 4][i % 4] = node.children[i].as_float();
    }
    return matrix;
}

Color read_color(const JsonNode& node) {
    const std::size_t channels = node.is_array() ? node.children.size() : 0;
    if (channels != 3 && channels != 4) return unpack_color(read_color_dword(node));
    Color color{0, 0, 0, 1};
    read_floats(node, std::span{color}.first(channels));
    return color;
}

PackedColor read_packed_color(const JsonNode& node) {
    return pack_color(read_color(node));
}

JsonValue packed_color_json(PackedColor color) {
    return fmt::format("{:#010x}", color);
}

Material read_material(const JsonNode& node) {
    const JsonFields fields{node, "material field", {"diffuse", "ambient", "specular", "emissive", "power"}};
    const auto color = [&](std::string_view name) { return fields.find(name) ? read_color(fields.at(name)) : Color{}; };
    return {color("diffuse"), color("ambient"), color("specular"), color("emissive"),
            fields.find("power") ? fields.at("power").as_float() : 0};
}

JsonValue material_json(const Material& material) {
    return JsonValue::object({{"diffuse", material.diffuse},
                              {"ambient", material.ambient},
                              {"specular", material.specular},
                              {"emissive", material.emissive},
                              {"power", material.power}});
}

}  // namespace vbproc
