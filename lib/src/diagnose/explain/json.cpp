// An explanation for programs. A stage that does not run is null.
#include <utility>

#include "diagnose/explain/forms.h"
#include "diagnose/wording.h"

namespace vbproc {
namespace {

/// With the keys and spellings of a vertex in a JSON dump.
JsonValue vertex_json(const VertexLayout& layout, std::span<const std::byte> vertex) {
    JsonValue json = JsonValue::object();
    for (const VertexElement& element : layout.elements) {
        const std::vector<float> values = values_of(element, vertex);
        const JsonValue value = element.usage == DeclUsage::psize ? JsonValue(values[0]) : JsonValue(values);
        json.add(element_name(element), element.usage == DeclUsage::color ? color_text(element, vertex) : value);
    }
    return json;
}

JsonValue geometry_json(const Explanation& explanation) {
    const VertexTrace& trace = explanation.trace;
    if (explanation.plan.pretransformed) return {};
    JsonValue blend = JsonValue::array();
    for (const BlendTerm& term : trace.blend) {
        blend.push(JsonValue::object({{"matrix", term.matrix}, {"weight", term.weight}}));
    }
    const bool projected = (trace.clip_code & clip_bits::frustum) == 0;
    return JsonValue::object({{"object", trace.position},
                              {"blend", blend},
                              {"world", trace.world},
                              {"camera", trace.camera},
                              {"clip", trace.clip},
                              {"screen", projected ? JsonValue(trace.stored) : JsonValue()},
                              {"camera_normal", trace.camera_normal},
                              {"to_eye", trace.to_eye}});
}

JsonValue light_json(const Explanation& explanation, std::size_t number) {
    JsonValue json = JsonValue::object({{"light", number}, {"why_no_diffuse", why_no_light(explanation, number)}});
    const LightTrace* trace = trace_of_light(explanation, number);
    if (!trace) return json;
    return json.append(JsonValue::object({{"type", light_type_word(explanation.state.lights[number].type)},
                                          {"to_light", trace->to_light},
                                          {"distance", trace->distance},
                                          {"attenuation", trace->attenuation},
                                          {"cone", trace->cone},
                                          {"n_dot_l", trace->n_dot_l},
                                          {"n_dot_h", trace->n_dot_h},
                                          {"ambient", trace->ambient},
                                          {"diffuse", trace->diffuse},
                                          {"specular", trace->specular}}));
}

JsonValue lighting_json(const Explanation& explanation) {
    if (!explanation.trace.lighting) return {};
    const LightingTrace& lighting = *explanation.trace.lighting;
    const Material& material = lighting.material;
    JsonValue lights = JsonValue::array();
    for (std::size_t light = 0; light < explanation.state.lights.size(); ++light) {
        lights.push(light_json(explanation, light));
    }
    return JsonValue::object({{"material", JsonValue::object({{"from", to_string(explanation.material_origin)},
                                                              {"diffuse", material.diffuse},
                                                              {"ambient", material.ambient},
                                                              {"specular", material.specular},
                                                              {"emissive", material.emissive},
                                                              {"power", material.power}})},
                              {"ambient", unpack_color(explanation.state.ambient)},
                              {"lights", lights},
                              {"diffuse", lighting.diffuse},
                              {"specular", lighting.specular}});
}

JsonValue stage_json(const Explanation& explanation, std::size_t stage) {
    const std::optional<std::uint32_t> set = explanation.plan.texcoord_index[stage];
    if (!set) return {};
    JsonValue json =
        JsonValue::object({{"input_set", explanation.state.stages[stage].input_set(stage)}, {"texcoord_index", *set}});
    const TexcoordTrace* trace = trace_of_set(explanation, *set);
    if (!trace) return json;
    const PlannedSet& planned = explanation.plan.sets[*set];
    constexpr std::array<std::string_view, 5> modes{"PASSTHRU", "CAMERASPACENORMAL", "CAMERASPACEPOSITION",
                                                    "CAMERASPACEREFLECTIONVECTOR", "SPHEREMAP"};
    return json.add("texgen", modes.at(std::to_underlying(planned.texgen)))
        .add("input", trace->input)
        .add("matrix", planned.transformed ? JsonValue(explanation.state.texture_matrices[stage].rows) : JsonValue())
        .add("output", std::span{trace->output}.first(planned.size));
}

}  // namespace

JsonValue to_json(const Explanation& explanation) {
    const VertexTrace& trace = explanation.trace;
    const Fvf fvf = explanation.dest_layout.fvf().value_or(Fvf{});
    JsonValue stages = JsonValue::array();
    for (std::size_t stage = 0; stage < explanation.state.stages.size(); ++stage) {
        stages.push(stage_json(explanation, stage));
    }
    JsonValue written = vertex_json(explanation.dest_layout, explanation.written);
    if (explanation.state.clipping) written.add("clip", trace.clip_code);
    const auto fog =
        trace.fog ? JsonValue::object({{"distance", trace.fog->distance}, {"factor", trace.fog->factor}}) : JsonValue();
    return JsonValue::object(
        {{"vertex", explanation.vertex},
         {"source", vertex_json(explanation.source_layout, explanation.source)},
         {"position", geometry_json(explanation)},
         {"clip_code", trace.clip_code},
         {"clip_code_words", trace.clip_code == 0 ? "inside the view" : clip_code_words(trace.clip_code)},
         {"lighting", lighting_json(explanation)},
         {"fog", fog},
         {"stages", stages},
         {"point_size", explanation.plan.point_scale ? trace.point_size : std::nullopt},
         {"fvf", to_string(fvf)},
         {"fvf_code", fvf.code()},
         {"written", written},
         {"bytes", hex_bytes(explanation.written)}});
}

}  // namespace vbproc
