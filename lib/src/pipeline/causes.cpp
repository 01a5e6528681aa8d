#include "pipeline/causes.h"

#include <fmt/core.h>

#include "core/words.h"

namespace vbproc {
namespace {

constexpr std::string_view lighting_path = "render_states.LIGHTING";

Cause copied_color_cause(std::string_view color, const OutputPlan& plan, const RenderState& state) {
    if (plan.pretransformed)
        return {{}, fmt::format("the source is pretransformed, so its {} colour is copied", color)};
    return {state.origin(lighting_path), fmt::format("with LIGHTING off, the source's {} colour is copied", color)};
}

bool is_generated(const VertexElement& element, const OutputPlan& plan) {
    switch (element.usage) {
        case DeclUsage::psize:
            return plan.point_scale;
        case DeclUsage::color:
            return element.usage_index == 0 ? plan.diffuse == ColorOrigin::lit
                                            : plan.specular == ColorOrigin::lit || plan.fog;
        case DeclUsage::texcoord:
            return element.usage_index < plan.sets.size() && plan.sets[element.usage_index].generated();
        default:
            return true;
    }
}

}  // namespace

Location origin_within(const RenderState& state, std::string_view list, std::size_t item, std::string_view field) {
    const Location exact = state.origin(fmt::format("{}.{}.{}", list, item, field));
    return exact.file.empty() ? state.origin(fmt::format("{}.{}", list, item)) : exact;
}

std::string_view if_default(const RenderState& state, std::string_view path) {
    return state.origins.contains(path) ? "" : " (the default)";
}

std::string fvf_element_name(const VertexElement& element) {
    if (element.usage == DeclUsage::texcoord) return fmt::format("texcoord set {}", element.usage_index);
    if (element.usage == DeclUsage::color) return element.usage_index == 0 ? "DIFFUSE" : "SPECULAR";
    return std::string(element.usage == DeclUsage::positiont ? "XYZRHW" : to_string(element.usage));
}

Cause diffuse_cause(const OutputPlan& plan, const RenderState& state) {
    if (plan.diffuse == ColorOrigin::copied) return copied_color_cause("diffuse", plan, state);
    return {state.origin(lighting_path),
            fmt::format("with LIGHTING on{}, a lit colour is written", if_default(state, lighting_path))};
}

Cause specular_cause(const OutputPlan& plan, const RenderState& state) {
    if (plan.specular == ColorOrigin::lit) {
        return {state.origin("render_states.SPECULARENABLE"),
                fmt::format("with LIGHTING on{}, a specular colour is written{}", if_default(state, lighting_path),
                            plan.fog ? ", with vertex fog in its alpha" : "")};
    }
    if (plan.fog) {
        return {state.origin("render_states.FOGVERTEXMODE"), "vertex fog stores its factor in the alpha of SPECULAR"};
    }
    return copied_color_cause("specular", plan, state);
}

Cause set_cause(std::uint32_t set, const OutputPlan& plan, const VertexLayout& source, const RenderState& state) {
    const PlannedSet& planned = plan.sets.at(set);
    const std::string floats = counted(planned.size, "float");
    if (planned.transformed) {
        return {origin_within(state, "texture_stages", *planned.stage, "TEXTURETRANSFORMFLAGS"),
                fmt::format("the texture transform writes {}", floats)};
    }
    const Location index =
        planned.stage ? origin_within(state, "texture_stages", *planned.stage, "TEXCOORDINDEX") : Location{};
    if (planned.generated()) return {index, "generates 3 floats when no transform is set"};
    if (!find_input_set(source, planned.input_set)) {
        return {index, fmt::format("the source has no set {}, so 2 zeros hold its place", planned.input_set)};
    }
    return {index, fmt::format("the source's set {} is copied, with its {}", planned.input_set, floats)};
}

Filling filling_of(const VertexElement& element, const OutputPlan& plan, const VertexLayout& source) {
    if (is_generated(element, plan)) return Filling::generated;
    if (!plan.copying) return Filling::kept;
    const bool has_input = element.usage == DeclUsage::texcoord
                               ? element.usage_index < plan.sets.size() &&
                                     find_input_set(source, plan.sets[element.usage_index].input_set) != nullptr
                               : source.find(element.usage, element.usage_index) != nullptr;
    return has_input ? Filling::copied : Filling::zeros;
}

}  // namespace vbproc
