#include "vbproc/plan.h"

#include <fmt/core.h>

#include <algorithm>

#include "pipeline/causes.h"

namespace vbproc {
namespace {

void require_within_limits(const RenderState& state) {
    const auto require = [](std::size_t count, std::size_t limit, std::string_view things) {
        if (count > limit) throw Error{fmt::format("the state has {} {}, and the limit is {}", count, things, limit)};
    };
    require(state.stages.size(), max_stages, "texture stages");
    require(state.worlds.size(), max_world_matrices, "world matrices");
    require(state.lights.size(), max_lights, "lights");
    for (std::size_t stage = 0; stage < state.stages.size(); ++stage) {
        if (state.stage_is_live(stage) && state.stages[stage].texgen() > TexGen::sphere_map) {
            throw Error{fmt::format("stage {} has an unknown texgen mode in its TEXCOORDINDEX", stage),
                        state.origin(fmt::format("texture_stages.{}.TEXCOORDINDEX", stage))};
        }
    }
}

/// A set that the source lacks takes a 2-D slot.
std::uint32_t input_set_size(const VertexLayout& source, std::uint32_t set) {
    const VertexElement* element = find_input_set(source, set);
    return element ? component_count(element->type) : 2;
}

PlannedSet set_for_stage(const VertexLayout& source, const TextureStage& stage, std::uint32_t number) {
    PlannedSet set{.input_set = stage.input_set(number),
                   .stage = number,
                   .texgen = stage.texgen(),
                   .transformed = stage.transform_count() != 0};
    if (set.transformed) {
        set.size = stage.transform_count();
    } else {
        set.size = set.generated() ? 3 : input_set_size(source, set.input_set);
    }
    return set;
}

void plan_remapped_sets(const std::vector<PlannedSet>& wanted, OutputPlan& plan) {
    for (const PlannedSet& set : wanted) {
        const auto shared = std::ranges::find_if(plan.sets, [&](const PlannedSet& earlier) {
            return !set.generated() && !earlier.generated() && earlier.input_set == set.input_set;
        });
        plan.texcoord_index[*set.stage] = static_cast<std::uint32_t>(shared - plan.sets.begin());
        if (shared == plan.sets.end()) plan.sets.push_back(set);
    }
}

void plan_passed_sets(const VertexLayout& source, const std::vector<PlannedSet>& wanted, OutputPlan& plan) {
    for (const PlannedSet& set : wanted) plan.texcoord_index[*set.stage] = set.input_set;
    if (!plan.copying) return;
    // A declaration may skip a set. An FVF cannot, and the stages' indices must stay right, so the gap is kept.
    std::uint32_t count = max_texcoord_sets;
    while (count > 0 && !source.find(DeclUsage::texcoord, count - 1)) --count;
    for (std::uint32_t set = 0; set < count; ++set) {
        plan.sets.push_back({.size = input_set_size(source, set), .input_set = set});
    }
}

}  // namespace

OutputPlan plan_output(const VertexLayout& source, const RenderState& state) {
    require_within_limits(state);
    OutputPlan plan{.texcoord_index = TexcoordIndices(state.stages.size()),
                    .copying = state.call.copying(),
                    .pretransformed = source.pretransformed()};

    if (state.lighting && !plan.pretransformed) {
        plan.diffuse = ColorOrigin::lit;
        if (state.specular_enabled) plan.specular = ColorOrigin::lit;
    } else if (plan.copying) {
        if (source.find(DeclUsage::color, 0)) plan.diffuse = ColorOrigin::copied;
        if (source.find(DeclUsage::color, 1)) plan.specular = ColorOrigin::copied;
    }
    plan.fog = state.fog.vertex_mode != FogMode::none && !plan.pretransformed;
    plan.point_scale = state.point.scale_enabled && !plan.pretransformed;

    std::vector<PlannedSet> wanted;
    for (std::uint32_t stage = 0; stage < state.stages.size(); ++stage) {
        if (state.stage_is_live(stage)) wanted.push_back(set_for_stage(source, state.stages[stage], stage));
    }
    plan.remapped = !plan.pretransformed && std::ranges::any_of(wanted, &PlannedSet::generated);
    if (plan.remapped) {
        plan_remapped_sets(wanted, plan);
    } else {
        plan_passed_sets(source, wanted, plan);
    }

    plan.required = Fvf{Fvf::xyzrhw};
    if (plan.diffuse != ColorOrigin::none) plan.required = plan.required.with(Fvf::diffuse);
    if (plan.specular != ColorOrigin::none || plan.fog) plan.required = plan.required.with(Fvf::specular);
    for (const PlannedSet& set : plan.sets) plan.required = plan.required.with_texcoord_set(set.size);
    return plan;
}

}  // namespace vbproc
