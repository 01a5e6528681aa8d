// Normals that the state uses, and that are missing or come out scaled.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "core/rules/lighting.h"
#include "core/rules/state_and_mesh.h"
#include "core/wide_math.h"
#include "diagnose/state_checks.h"
#include "diagnose/wording.h"
#include "pipeline/causes.h"

namespace vbproc {
namespace {

std::string_view missing_normals_help(const Situation& situation) {
    return situation.is_point_cloud ? "give the source normals (--gen-normals needs triangles, and it has none)"
                                    : "add --gen-normals to make smooth ones from the triangles";
}

/// Only a light that is purely ambient does without normals.
std::optional<std::size_t> first_light_using_normals(const Situation& situation) {
    const RenderState& state = situation.state;
    const auto found = std::ranges::find_if(state.lights, [&](const Light& light) {
        const bool shades = !is_black(light.diffuse) || (state.specular_enabled && !is_black(light.specular));
        return light.active() && (shades || is_black(light.ambient));
    });
    if (!situation.lit() || found == state.lights.end()) return std::nullopt;
    return static_cast<std::size_t>(found - state.lights.begin());
}

const PlannedSet* first_set_using_normals(const OutputPlan& plan) {
    const auto found = std::ranges::find_if(plan.sets, [](const PlannedSet& set) {
        return set.texgen != TexGen::passthru && set.texgen != TexGen::position;
    });
    return found == plan.sets.end() ? nullptr : &*found;
}

/// The lengths that unit normals have after a matrix.
struct Stretch {
    double least = 1;
    double most = 1;

    /// A rotation typed with two digits, such as 0.7 for the sine of 45 degrees, stays within this.
    static constexpr double tolerance = 0.015;

    /// A singular matrix gives zero normals, which normalising cannot mend.
    [[nodiscard]] bool shows() const { return most > 0 && (least < 1 - tolerance || most > 1 + tolerance); }
    [[nodiscard]] bool uniform() const { return most - least <= most * tolerance; }
};

/// Tries the axes and the diagonals between them, which together show any scale or shear.
Stretch stretch_of(const Matrix& matrix) {
    const Matrix normals = normal_matrix(matrix);
    const auto row = [&](std::size_t i) {
        const Vec4& values = normals.rows[i % 3];
        return WideVec3{values[0], values[1], values[2]};
    };
    Stretch stretch{length(row(0)), length(row(0))};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const double size : {length(row(axis)), length(row(axis) + row(axis + 1)) / std::numbers::sqrt2,
                                  length(row(axis) - row(axis + 1)) / std::numbers::sqrt2}) {
            stretch = {std::min(stretch.least, size), std::max(stretch.most, size)};
        }
    }
    return stretch;
}

std::size_t world_matrices_in_use(const Situation& situation) {
    const RenderState& state = situation.state;
    const VertexLayout& source = situation.mesh.layout;
    if (reads_blend_indices(state) && source.find(DeclUsage::blendindices)) {
        return std::max<std::size_t>(state.worlds.size(), 1);
    }
    return source.find(DeclUsage::blendweight) ? weights_read(state) + 1 : 1;
}

void check_normal_scale(const Situation& situation, bool for_light, Findings& findings) {
    const RenderState& state = situation.state;
    for (std::size_t index = 0; index < world_matrices_in_use(situation); ++index) {
        const Stretch stretch = stretch_of(state.world(index) * state.view);
        if (!stretch.shows()) continue;

        const std::string culprit = stretch_of(state.world(index)).shows() ? world_key(index) : "view";
        const std::string lengths = stretch.uniform()
                                        ? rounded_text(stretch.most)
                                        : rounded_text(stretch.least) + " to " + rounded_text(stretch.most);
        std::string_view effect = "the generated coordinates are wrong";
        if (for_light) {
            effect = stretch.most > 1 + Stretch::tolerance ? "the light is too bright" : "the light is too dim";
        }
        findings.push_back({.rule = &rules::normals_not_normalized,
                            .message = fmt::format("unit normals get a length of {}, so {}", lengths, effect),
                            .location = state.origin("transforms." + culprit),
                            .label = fmt::format("the {} matrix scales, and NORMALIZENORMALS is off{}", culprit,
                                                 if_default(state, "render_states.NORMALIZENORMALS")),
                            .help = "set NORMALIZENORMALS to true"});
        if (const PlannedSet* set = first_set_using_normals(situation.plan); set && for_light) {
            findings.back().notes.push_back(fmt::format("stage {}'s generated coordinates are wrong too", *set->stage));
        }
        return;
    }
}

}  // namespace

void check_normals(const Situation& situation, Findings& findings) {
    const RenderState& state = situation.state;
    const std::optional<std::size_t> light = first_light_using_normals(situation);
    const PlannedSet* set = first_set_using_normals(situation.plan);
    if (!light && !set) return;

    if (situation.has_normals()) {
        if (!state.normalize_normals) check_normal_scale(situation, light.has_value(), findings);
    } else if (light) {
        findings.push_back({.rule = &rules::lighting_no_normals,
                            .message = "the source has no normals, so lights give no diffuse or specular colour",
                            .location = state.origin(fmt::format("lights.{}", *light)),
                            .label = fmt::format("light {} is enabled, and N.L is 0 at every vertex", *light),
                            .help = fmt::format("{}, or set LIGHTING to false", missing_normals_help(situation))});
        if (set) findings.back().notes.push_back(fmt::format("stage {}'s texgen needs them too", *set->stage));
    } else {
        findings.push_back({.rule = &rules::texgen_no_normals,
                            .message = fmt::format("the source has no normals, and stage {} needs them", *set->stage),
                            .location = origin_within(state, "texture_stages", *set->stage, "TEXCOORDINDEX"),
                            .label = fmt::format("generates {} from a normal of (0, 0, 0)", texgen_words(set->texgen)),
                            .help = std::string(missing_normals_help(situation))});
    }
}

}  // namespace vbproc
