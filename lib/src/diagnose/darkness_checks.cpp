// Lighting that leaves the mesh black: nothing shines, or nothing is reflected.
#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "core/rules/lighting.h"
#include "core/words.h"
#include "diagnose/state_checks.h"
#include "diagnose/wording.h"
#include "pipeline/causes.h"
#include "vbproc/diagnose.h"

namespace vbproc {
namespace {

/// A bit for each of red, green and blue that is not zero.
using Channels = unsigned;

Channels channels_of(const Color& color) {
    return (color[0] != 0 ? 1U : 0U) | (color[1] != 0 ? 2U : 0U) | (color[2] != 0 ? 4U : 0U);
}

std::string channel_names(Channels channels) {
    constexpr std::array<const char*, 3> all{"red", "green", "blue"};
    std::vector<std::string> names;
    for (std::size_t channel = 0; channel < all.size(); ++channel) {
        if ((channels >> channel & 1) != 0) names.emplace_back(all[channel]);
    }
    return listed(names);
}

/// The channels that some light gives, or that some material has.
struct Spectrum {
    Channels diffuse = 0;
    Channels ambient = 0;
    Channels specular = 0;
    Channels emissive = 0;

    template <class LightOrMaterial>
    void add(const LightOrMaterial& item) {
        diffuse |= channels_of(item.diffuse);
        ambient |= channels_of(item.ambient);
        specular |= channels_of(item.specular);
    }
};

/// One black subset among others is an artist's choice, so all materials count together. Vertex colours are not read,
/// and so count as white.
Spectrum surface_of(const Situation& situation) {
    const RenderState& state = situation.state;
    Spectrum surface;
    const auto add = [&](const Material& material) {
        surface.add(material);
        surface.emissive |= channels_of(material.emissive);
    };
    if (state.material || situation.mesh.subsets.empty()) {
        add(state.material.value_or(white_material));
    } else {
        for (const Subset& subset : situation.mesh.subsets) add(subset.material.value_or(white_material));
    }
    const auto replace = [&](Channels& channels, MaterialSource from) {
        if (vertex_color_for(from, situation.mesh.layout, state)) channels = 7;
    };
    replace(surface.diffuse, state.diffuse_source);
    replace(surface.ambient, state.ambient_source);
    replace(surface.specular, state.specular_source);
    replace(surface.emissive, state.emissive_source);
    return surface;
}

Finding no_lights_finding(const Situation& situation) {
    const RenderState& state = situation.state;
    constexpr std::string_view path = "render_states.LIGHTING";
    Finding finding{.rule = &rules::lighting_no_lights,
                    .message = "no light is enabled, so every vertex is black",
                    .location = state.origin(path),
                    .label = fmt::format("LIGHTING is on{}", if_default(state, path))};
    if (!is_black(unpack_color(state.ambient))) {
        finding.notes.emplace_back("AMBIENT is set, but the material's ambient colour reflects none of it");
    }
    const std::string_view unlit = situation.mesh.layout.find(DeclUsage::color)
                                       ? "set LIGHTING to false to keep the mesh's own colours"
                                       : "set LIGHTING to false";
    finding.help =
        state.lights.empty()
            ? fmt::format(R"({}, or add a light:{}"lights": [{{"type": "DIRECTIONAL", "diffuse": [1, 1, 1], )"
                          R"("direction": [0, 0, 1]}}])",
                          unlit, "\n        ")
            : fmt::format(R"({}, or set "enabled": true on a light)", unlit);
    return finding;
}

Finding colorless_lights_finding(const RenderState& state, const Spectrum& light) {
    const auto first = std::ranges::find_if(state.lights, &Light::active) - state.lights.begin();
    return {.rule = &rules::material_black,
            .message = "no enabled light has a colour for the material to reflect",
            .location = origin_within(state, "lights", first, "diffuse"),
            .label = light.specular != 0 ? "a specular colour shows only under SPECULARENABLE"
                                         : "a light's colours are black unless they are set",
            .help = R"(give the light a colour, such as "diffuse": [1, 1, 1])"};
}

Finding black_material_finding(const Situation& situation, const Spectrum& surface, const Spectrum& light) {
    const RenderState& state = situation.state;
    const bool by_diffuse = light.diffuse != 0;
    const auto [term, given, reflected] = [&] -> std::tuple<std::string_view, Channels, Channels> {
        if (by_diffuse) return {"diffuse", light.diffuse, surface.diffuse};
        if (light.ambient != 0) return {"ambient", light.ambient, surface.ambient};
        return {"specular", light.specular, surface.specular};
    }();

    Finding finding{.rule = &rules::material_black,
                    .message = fmt::format("the material from {} reflects none of the lights' light",
                                           to_string(material_origin(situation.mesh, state))),
                    .location = state.origin(fmt::format("material.{}", term)),
                    .label = reflected == 0 ? fmt::format("its {} colour is black", term)
                                            : fmt::format("its {} colour has only {}, and the lights give only {}",
                                                          term, channel_names(reflected), channel_names(given)),
                    .help = fmt::format(R"(set "material": {{"{}": [1, 1, 1]}} in the state)", term)};
    if (finding.location.file.empty() && state.material) {
        finding.location = state.origin("material");
        if (!finding.location.file.empty())
            finding.label = fmt::format("\"{}\" is left out, which makes it black", term);
    }
    if (by_diffuse && situation.mesh.layout.find(DeclUsage::color)) {
        finding.notes.emplace_back(state.color_vertex
                                       ? "the mesh's own colours are not used, as DIFFUSEMATERIALSOURCE is not COLOR1"
                                       : "the mesh's own colours are not used, as COLORVERTEX is off");
    }
    return finding;
}

}  // namespace

void check_darkness(const Situation& situation, Findings& findings) {
    if (!situation.lit()) return;
    const RenderState& state = situation.state;
    const Spectrum surface = surface_of(situation);
    // A surface that glows needs no light.
    if (surface.emissive != 0) return;

    if (std::ranges::none_of(state.lights, &Light::enabled)) {
        const bool ambient_shows = (channels_of(unpack_color(state.ambient)) & surface.ambient) != 0;
        if (!ambient_shows) findings.push_back(no_lights_finding(situation));
        return;
    }
    if (std::ranges::none_of(state.lights, &Light::active)) return;

    Spectrum light;
    for (const Light& each : state.lights) {
        if (each.active()) light.add(each);
    }
    const Channels specular = state.specular_enabled ? light.specular : 0;
    if (((light.diffuse & surface.diffuse) | (light.ambient & surface.ambient) | (specular & surface.specular)) != 0) {
        return;
    }
    findings.push_back((light.diffuse | light.ambient | specular) == 0
                           ? colorless_lights_finding(state, light)
                           : black_material_finding(situation, surface, light));
}

}  // namespace vbproc
