// Texcoords and blend data that the state reads and the source lacks.
#include <fmt/core.h>

#include "core/rules/state_and_mesh.h"
#include "core/words.h"
#include "diagnose/state_checks.h"
#include "pipeline/causes.h"

namespace vbproc {
namespace {

std::string missing_set_help(const VertexLayout& source, std::size_t stage) {
    std::vector<std::string> sets;
    for (std::uint32_t set = 0; set < max_texcoord_sets; ++set) {
        if (find_input_set(source, set)) sets.push_back(std::to_string(set));
    }
    if (sets.empty()) {
        return fmt::format(R"(use a mesh with texture coordinates, or give stage {} "texture": false)", stage);
    }
    return fmt::format("set stage {}'s TEXCOORDINDEX to a set that the source has: {}", stage, listed(sets, "or"));
}

/// The rule is reported once, so stages after the first that breaks it become notes.
void check_stage_inputs(const Situation& situation, Findings& findings) {
    const RenderState& state = situation.state;
    Finding* finding = nullptr;
    for (std::size_t number = 0; number < state.stages.size(); ++number) {
        const TextureStage& stage = state.stages[number];
        const bool generates = stage.texgen() != TexGen::passthru && !situation.plan.pretransformed;
        const std::uint32_t set = stage.input_set(number);
        if (!state.stage_is_live(number) || generates || find_input_set(situation.mesh.layout, set)) continue;

        std::string message = fmt::format("stage {} reads texcoord set {}, which the source lacks", number, set);
        if (finding) {
            finding->notes.push_back(std::move(message));
            continue;
        }
        findings.push_back({.rule = &rules::stage_missing_texcoords,
                            .message = std::move(message),
                            .location = origin_within(state, "texture_stages", number, "TEXCOORDINDEX"),
                            .label = stage.texcoord_index || number == 0
                                         ? "its coordinates are all zero"
                                         : "TEXCOORDINDEX is left out, which makes it the stage's own number",
                            .help = missing_set_help(situation.mesh.layout, number)});
        finding = &findings.back();
    }
}

void check_blend_inputs(const Situation& situation, Findings& findings) {
    const RenderState& state = situation.state;
    const VertexLayout& source = situation.mesh.layout;
    const auto add = [&](std::string message, std::string_view setting, std::string label, std::string help) {
        findings.push_back({.rule = &rules::blend_missing_input,
                            .message = std::move(message),
                            .location = state.origin(fmt::format("render_states.{}", setting)),
                            .label = std::move(label),
                            .help = std::move(help)});
    };
    const VertexElement* weights = source.find(DeclUsage::blendweight);
    const std::uint32_t has = weights ? component_count(weights->type) : 0;
    const std::uint32_t wanted = weights_read(state);
    const bool lacks_indices = reads_blend_indices(state) && source.find(DeclUsage::blendindices) == nullptr;

    if (state.vertex_blend == VertexBlend::tweening && !source.find(DeclUsage::position, 1)) {
        add("the source has no second position to tween to", "VERTEXBLEND", "TWEENING leaves the positions as they are",
            "give the source a position1 (POSITION 1 in a declaration), or set VERTEXBLEND to DISABLE");
    } else if (has == 0 && wanted > 0) {
        add("the source has no blend weights", "VERTEXBLEND",
            fmt::format("{}WEIGHTS acts as DISABLE, so only the first world matrix is used", wanted),
            fmt::format("give the source {}, or set VERTEXBLEND to DISABLE", counted(wanted, "weight")));
    } else if (has < wanted) {
        add(fmt::format("the source has {}, but VERTEXBLEND reads {}", counted(has, "blend weight"), wanted),
            "VERTEXBLEND", "missing weights count as 0, and the last matrix takes the rest",
            fmt::format("set VERTEXBLEND to {}WEIGHTS", has));
        if (lacks_indices) findings.back().notes.emplace_back("it has no indices for INDEXEDVERTEXBLENDENABLE either");
    } else if (lacks_indices) {
        add("the source has no blend indices", "INDEXEDVERTEXBLENDENABLE",
            "every vertex uses the first world matrices, in order",
            "give the source indices (LASTBETA_UBYTE4 in an FVF), or set INDEXEDVERTEXBLENDENABLE to false");
    }
}

}  // namespace

void check_missing_inputs(const Situation& situation, Findings& findings) {
    check_stage_inputs(situation, findings);
    if (!situation.plan.pretransformed) check_blend_inputs(situation, findings);
}

}  // namespace vbproc
