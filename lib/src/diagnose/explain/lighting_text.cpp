// Where a vertex's colour comes from, or why it has none.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/words.h"
#include "diagnose/explain/forms.h"
#include "diagnose/state_checks.h"
#include "diagnose/wording.h"

namespace vbproc {
namespace {

std::string rgb_text(std::span<const float> color) {
    return tuple_text(color.first(3));
}

std::string degrees_text(double radians) {
    return rounded_text(radians * 180 / std::numbers::pi, 3);
}

std::string why_not_facing(const Explanation& explanation, const LightTrace& trace) {
    if (!explanation.source_layout.find(DeclUsage::normal)) return "the source has no normals";
    if (explanation.trace.normal == Vec3{}) return "the vertex's normal is (0, 0, 0)";
    if (explanation.trace.camera_normal == Vec3{}) return "world*view is singular, which makes the normal (0, 0, 0)";
    if (trace.to_light == Vec3{}) {
        const bool directional = explanation.state.lights[trace.index].type == LightType::directional;
        return directional ? "its direction is (0, 0, 0)" : "it lies exactly on the vertex";
    }
    return trace.n_dot_l == 0 ? "it only grazes the surface" : "the surface faces away from it";
}

std::string light_measures(const Light& light, const LightTrace& trace) {
    std::string text(light_type_word(light.type));
    text += ':';
    if (light.type != LightType::directional) {
        text +=
            fmt::format(" distance {}, attenuation {},", rounded_text(trace.distance), rounded_text(trace.attenuation));
    }
    if (light.type == LightType::spot) text += fmt::format(" cone {},", rounded_text(trace.cone));
    text += fmt::format(" L {}, N.L {}", tuple_text(trace.to_light), rounded_text(trace.n_dot_l));
    if (!is_black(trace.specular)) text += fmt::format(", N.H {}", rounded_text(trace.n_dot_h));
    return text;
}

void add_light_rows(const Explanation& explanation, std::size_t number, std::vector<TableRow>& rows) {
    const std::string name = fmt::format("light {}", number);
    const std::optional<std::string> why_none = why_no_light(explanation, number);
    const LightTrace* trace = trace_of_light(explanation, number);
    if (!trace) return rows.push_back({name, "gives nothing: " + why_none.value_or("")});

    rows.push_back({name, light_measures(explanation.state.lights[number], *trace)});
    std::vector<std::string> shares;
    if (!is_black(trace->ambient)) shares.push_back("ambient " + rgb_text(trace->ambient));
    if (!is_black(trace->diffuse)) shares.push_back("diffuse " + rgb_text(trace->diffuse));
    if (!is_black(trace->specular)) shares.push_back("specular " + rgb_text(trace->specular));
    if (!shares.empty()) rows.push_back({"", "gives " + listed(shares)});
    if (why_none)
        rows.push_back({"", fmt::format("gives {}: {}", shares.empty() ? "nothing" : "no diffuse", *why_none)});
}

void add_material_rows(const Explanation& explanation, std::vector<TableRow>& rows) {
    const RenderState& state = explanation.state;
    const Material& material = explanation.trace.lighting->material;
    rows.push_back({"material", fmt::format("from {}", to_string(explanation.material_origin))});
    const auto add = [&](std::string_view name, const std::string& value, MaterialSource from) {
        const VertexElement* color = vertex_color_for(from, explanation.source_layout, state);
        rows.push_back(
            {"", fmt::format("{:<8} {}{}", name, value,
                             color ? fmt::format(", which is the vertex's {} colour", element_name(*color)) : "")});
    };
    add("diffuse", tuple_text(material.diffuse), state.diffuse_source);
    add("ambient", rgb_text(material.ambient), state.ambient_source);
    if (!is_black(material.emissive)) add("emissive", rgb_text(material.emissive), state.emissive_source);
    if (state.specular_enabled) {
        const bool all_highlight = material.power == 0 && !is_black(material.specular);
        add("specular",
            fmt::format("{} with power {}{}", tuple_text(material.specular), rounded_text(material.power),
                        all_highlight ? ", so all that is lit is a full highlight" : ""),
            state.specular_source);
    }
}

std::string sum_text(const Color& color, std::string_view formula) {
    const bool clamped = std::ranges::any_of(color, [](float channel) { return channel < 0 || channel > 1; });
    return fmt::format("{} = {}{}", tuple_text(color), formula, clamped ? ", then clamped to 0..1" : "");
}

}  // namespace

std::optional<std::string> why_no_light(const Explanation& explanation, std::size_t light) {
    const Light& settings = explanation.state.lights[light];
    const LightTrace* trace = trace_of_light(explanation, light);
    if (!settings.enabled) return "it is not enabled";
    if (!trace) return fmt::format("its type, {}, is unknown", std::to_underlying(settings.type));
    if (!is_black(trace->diffuse)) return std::nullopt;

    if (settings.type != LightType::directional && trace->distance > settings.range) {
        return fmt::format("the vertex is {} away, past its range of {}", rounded_text(trace->distance),
                           rounded_text(settings.range));
    }
    if (settings.type == LightType::spot && trace->cone == 0) {
        if (settings.direction == Vec3{}) return "its direction is (0, 0, 0)";
        return fmt::format("the vertex is {} degrees off its axis, and the cone ends at {} (half of phi)",
                           degrees_text(std::acos(std::clamp(trace->cone_cosine, -1.0F, 1.0F))),
                           degrees_text(settings.phi / 2));
    }
    if (is_black(settings.diffuse)) return "its diffuse colour is black";
    return trace->n_dot_l > 0 ? "it has faded to nothing" : why_not_facing(explanation, *trace);
}

std::vector<TableRow> lighting_rows(const Explanation& explanation) {
    const RenderState& state = explanation.state;
    std::vector<TableRow> rows;
    add_material_rows(explanation, rows);
    rows.push_back({"AMBIENT", rgb_text(unpack_color(state.ambient))});
    if (state.lights.empty()) rows.push_back({"lights", "none"});
    for (std::size_t light = 0; light < state.lights.size(); ++light) add_light_rows(explanation, light, rows);
    const LightingTrace& lighting = *explanation.trace.lighting;
    rows.push_back({"diffuse", sum_text(lighting.diffuse, "emissive + material * light, for ambient and diffuse")});
    if (state.specular_enabled) rows.push_back({"specular", sum_text(lighting.specular, "material * light")});
    return rows;
}

}  // namespace vbproc
