#pragma once

#include <array>

#include "vbproc/finding.h"

namespace vbproc::rules {

inline constexpr Rule skin_weights_dropped{
    .id = "skin-weights-dropped",
    .severity = Severity::warning,
    .summary = "a skinned vertex has more than four weights, or a negative one",
    .why =
        "Vertex blending takes four matrices at most. The four largest positive weights are kept and scaled to add "
        "up to 1, so a posed vertex lies a little away from where the modelling tool shows it.",
    .fix = "Limit the influences to four for each vertex when you export.",
};

inline constexpr Rule skin_unweighted_vertices{
    .id = "skin-unweighted-vertices",
    .severity = Severity::warning,
    .summary = "a vertex of a skinned mesh has no weight",
    .why = "Vertex blending moves every vertex by some bone, so this one is given wholly to the skin's first.",
    .fix = "Weight every vertex to a bone before you export.",
};

inline constexpr Rule x_unknown_material{
    .id = "x-unknown-material",
    .severity = Severity::warning,
    .summary = "a .x mesh refers to a material that its file does not define",
    .why = "Unless the state has a material, those faces are lit with white diffuse and ambient.",
    .fix = "Make the name in braces match that of a Material, letter case included.",
};

inline constexpr std::array scenes_group{&x_unknown_material, &skin_weights_dropped, &skin_unweighted_vertices};

}  // namespace vbproc::rules
