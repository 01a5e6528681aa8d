// Settings that do nothing for want of another. A value that equals its default is never idle, so a state that spells
// out every default stays quiet.
#include <fmt/core.h>

#include <algorithm>

#include "core/rules/state_and_mesh.h"
#include "core/words.h"
#include "diagnose/state_checks.h"
#include "diagnose/wording.h"
#include "pipeline/causes.h"

namespace vbproc {
namespace {

void add_idle(Findings& findings, std::string message, Cause cause, std::string help) {
    findings.push_back({.rule = &rules::setting_has_no_effect,
                        .message = std::move(message),
                        .location = std::move(cause.location),
                        .label = std::move(cause.reason),
                        .help = std::move(help)});
}

/// How many numbers the stage's matrix is given; 0 for a set that the source lacks.
std::uint32_t input_size(const TextureStage& stage, std::size_t number, const VertexLayout& source) {
    if (stage.texgen() != TexGen::passthru) return 3;
    const VertexElement* input = find_input_set(source, stage.input_set(number));
    return input ? component_count(input->type) : 0;
}

/// How a stage's coordinates meet its matrix: only the row that meets the 1 can move them.
struct Padding {
    std::uint32_t moving_row;
    std::string_view form;
    std::string_view help;
};

/// Empty for coordinates that reach every row, and for a set that the source lacks.
std::optional<Padding> padding_of(const TextureStage& stage, std::size_t number, const VertexLayout& source) {
    if (stage.texgen() == TexGen::sphere_map) {
        return Padding{3, "sphere-map coordinates enter as (u, v, 0, 1)",
                       R"(move it to row 4 (_41 and _42), as the builder "translation" does)"};
    }
    const std::uint32_t size = input_size(stage, number, source);
    if (size == 1) return Padding{1, "1-D coordinates enter as (u, 1, 0, 0)", "move it to row 2 (_21)"};
    if (size != 2) return std::nullopt;
    return Padding{2, "2-D coordinates enter as (u, v, 1, 0)",
                   R"(move it to row 3 (_31 and _32), as the builder "translation_2d" does)"};
}

void check_translation_row(const Situation& situation, std::size_t number, Findings& findings) {
    const TextureStage& stage = situation.state.stages[number];
    const auto& rows = situation.state.texture_matrices[number].rows;
    const std::optional<Padding> padding = padding_of(stage, number, situation.mesh.layout);
    if (!padding) return;
    // In a matrix that turns x or y into z, row 3 is part of the rotation.
    const bool turns = rows[0][2] != 0 || rows[1][2] != 0;
    for (const std::uint32_t row : {3U, 2U}) {
        const auto shift = std::span{rows[row]}.first(std::min(stage.transform_count(), row));
        // Some programs fill both rows, to serve coordinates of either size.
        const bool kept = std::ranges::equal(shift, std::span{rows[padding->moving_row]}.first(shift.size()),
                                             [](float idle, float used) { return idle == 0 || idle == used; });
        if (kept || row == padding->moving_row || (row == 2 && turns)) continue;
        add_idle(findings,
                 fmt::format("texture{}'s translation {} in row {} has no effect", number, tuple_text(shift), row + 1),
                 {situation.state.origin(fmt::format("transforms.texture{}", number)),
                  fmt::format("{}, so row {} moves them", padding->form, padding->moving_row + 1)},
                 std::string(padding->help));
        return;
    }
}

void check_texture_matrices(const Situation& situation, Findings& findings) {
    const RenderState& state = situation.state;
    for (std::size_t number = 0; number < max_stages; ++number) {
        if (state.texture_matrices[number] == Matrix{}) continue;
        const bool is_listed = number < state.stages.size();
        const TextureStage stage = is_listed ? state.stages[number] : TextureStage{};
        if (stage.transform_count() != 0) {
            if (state.stage_is_live(number) && !situation.plan.pretransformed) {
                check_translation_row(situation, number, findings);
            }
            continue;
        }
        const std::uint32_t size = input_size(stage, number, situation.mesh.layout);
        add_idle(findings, fmt::format("the matrix texture{} has no effect", number),
                 {state.origin(fmt::format("transforms.texture{}", number)),
                  is_listed ? fmt::format("stage {}'s TEXTURETRANSFORMFLAGS has no count from 1 to 4", number)
                            : fmt::format("\"texture_stages\" lists no stage {}", number)},
                 fmt::format(R"(give stage {} "TEXTURETRANSFORMFLAGS": {})", number,
                             stage.texgen() != TexGen::passthru
                                 ? R"("COUNT2" for a flat texture, or "COUNT3" for a cube map)"
                                 : fmt::format(R"("COUNT{}")", size == 0 ? 2 : size)));
    }
}

void check_clip_planes(const RenderState& state, Findings& findings) {
    for (std::size_t plane = 0; plane < max_clip_planes; ++plane) {
        const std::uint32_t bit = 1U << plane;
        const bool enabled = (state.clip_plane_mask & bit) != 0;
        if (state.clip_planes[plane] == Vec4{} || (enabled && state.clipping)) continue;
        add_idle(
            findings, fmt::format("clip plane {} has no effect", plane),
            {state.origin(fmt::format("clip_planes.{}", plane)),
             enabled ? "CLIPPING is off"
                     : fmt::format("CLIPPLANEENABLE is {}{}, and this plane's bit is {}", state.clip_plane_mask,
                                   if_default(state, "render_states.CLIPPLANEENABLE"), bit)},
            enabled ? "set CLIPPING to true" : fmt::format("set CLIPPLANEENABLE to {}", state.clip_plane_mask | bit));
    }
}

void check_fog(const Situation& situation, Findings& findings) {
    const RenderState& state = situation.state;
    const FogState& fog = state.fog;
    if (situation.plan.fog && !fog.enabled) {
        findings.push_back({.rule = &rules::fog_not_enabled,
                            .message = fmt::format("FOGVERTEXMODE is set, but FOGENABLE is off{}",
                                                   if_default(state, "render_states.FOGENABLE")),
                            .location = state.origin("render_states.FOGVERTEXMODE"),
                            .label = "the fog factor is still written to SPECULAR, but no fog is drawn",
                            .help = "set FOGENABLE to true, or FOGVERTEXMODE to NONE"});
    }
    if (fog.vertex_mode != FogMode::none || fog.table_mode != FogMode::none) return;

    std::vector<std::string> idle;
    if (fog.start != FogState{}.start) idle.emplace_back("FOGSTART");
    if (fog.end != FogState{}.end) idle.emplace_back("FOGEND");
    const std::string_view mode = idle.empty() ? "EXP" : "LINEAR";
    if (fog.density != FogState{}.density) idle.emplace_back("FOGDENSITY");
    if (idle.empty()) return;
    add_idle(findings, fmt::format("{} {} no effect", listed(idle), idle.size() == 1 ? "has" : "have"),
             {state.origin("render_states." + idle.front()), "FOGVERTEXMODE and FOGTABLEMODE are both NONE"},
             fmt::format("set FOGVERTEXMODE to {}{}", mode, fog.enabled ? "" : " and FOGENABLE to true"));
}

void check_unlit_lights(const RenderState& state, Findings& findings) {
    const auto count = std::ranges::count_if(state.lights, &Light::enabled);
    if (state.lighting || count == 0) return;
    add_idle(findings, fmt::format("{} {} no effect", counted(count, "enabled light"), count == 1 ? "has" : "have"),
             {state.origin("render_states.LIGHTING"), "with LIGHTING off, colours are copied from the source"},
             "set LIGHTING to true, or remove the lights");
}

}  // namespace

void check_idle_settings(const Situation& situation, Findings& findings) {
    check_texture_matrices(situation, findings);
    check_clip_planes(situation.state, findings);
    check_fog(situation, findings);
    check_unlit_lights(situation.state, findings);
}

}  // namespace vbproc
