// Faults in single lights. Nearly all come from a D3DLIGHT9 that was zeroed and then half filled in.
#include <fmt/core.h>

#include <utility>

#include "core/rules/lighting.h"
#include "diagnose/state_checks.h"
#include "diagnose/wording.h"
#include "pipeline/causes.h"

namespace vbproc {
namespace {

struct LightFault {
    const Rule* rule;
    std::string_view field;
    std::string consequence;
    std::string_view label;
    std::string_view help;
};

std::vector<LightFault> faults_of(const Light& light) {
    if (!light.active()) {
        return {{&rules::light_unknown_type, "type",
                 fmt::format("has type {}, so it is skipped", std::to_underlying(light.type)),
                 "the types are 1, 2 and 3", R"(set "type" to "POINT", "SPOT" or "DIRECTIONAL")"}};
    }
    std::vector<LightFault> faults;
    const bool placed = light.type != LightType::directional;
    if (placed && light.range <= 0) {
        faults.push_back({&rules::light_zero_range, "range",
                          fmt::format("has a range of {}, so it reaches nothing", rounded_text(light.range)),
                          "0 does not mean unlimited",
                          R"(set "range" to more than the light's distance from the mesh)"});
    }
    if (placed && light.attenuation0 == 0 && light.attenuation1 == 0 && light.attenuation2 == 0) {
        faults.push_back({&rules::light_zero_attenuation, "attenuation0",
                          "has all three attenuations at 0, so it saturates whatever it reaches",
                          "the light is divided by attenuation0 + attenuation1*d + attenuation2*d*d",
                          R"(set "attenuation0": 1 for a light that does not fade)"});
    }
    // A directional light with only an ambient colour shines the same whichever way it points.
    const bool aimless = !placed && is_black(light.diffuse) && is_black(light.specular) && !is_black(light.ambient);
    if (light.type != LightType::point && light.direction == Vec3{} && !aimless) {
        faults.push_back(
            {&rules::light_zero_direction, "direction", "has the direction (0, 0, 0)",
             placed ? "a spot light's cone lies around its direction"
                    : "a directional light shines along its direction, whatever its position",
             R"(set "direction" to the way that the light travels, such as [0, -1, 0] for straight down)"});
    }
    if (faults.empty() && light.type == LightType::spot && light.phi == 0 && light.theta == 0) {
        faults.push_back({&rules::light_zero_cone, "phi", "has a cone of 0 radians, so it reaches nothing",
                          "phi is the full angle of the outer cone",
                          R"(set "phi" and, for the bright inner cone, "theta", such as 1.0 and 0.5)"});
    }
    return faults;
}

}  // namespace

void check_lights(const Situation& situation, Findings& findings) {
    if (!situation.lit()) return;
    const RenderState& state = situation.state;
    for (std::size_t number = 0; number < state.lights.size(); ++number) {
        const Light& light = state.lights[number];
        if (!light.enabled) continue;
        for (const LightFault& fault : faults_of(light)) {
            const bool left_out = state.origins.contains(fmt::format("lights.{}", number)) &&
                                  !state.origins.contains(fmt::format("lights.{}.{}", number, fault.field));
            findings.push_back(
                {.rule = fault.rule,
                 .message = fmt::format("{}{}light {} {}", light.active() ? light_type_word(light.type) : "",
                                        light.active() ? " " : "", number, fault.consequence),
                 .location = origin_within(state, "lights", number, fault.field),
                 .label = left_out ? fmt::format("\"{}\" is left out, which makes it 0", fault.field)
                                   : std::string(fault.label),
                 .help = std::string(fault.help)});
        }
    }
}

}  // namespace vbproc
