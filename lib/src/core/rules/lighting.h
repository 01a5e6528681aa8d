#pragma once

#include <array>

#include "vbproc/finding.h"

namespace vbproc::rules {

inline constexpr Rule lighting_no_lights{
    .id = "lighting-no-lights",
    .severity = Severity::warning,
    .summary = "LIGHTING is on, and nothing gives light",
    .why =
        "LIGHTING is on by default, and replaces the vertices' own colours. With no enabled light, no ambient light "
        "and no emissive colour, every vertex is black.",
    .fix = "Enable a light, or set LIGHTING to false.",
};

inline constexpr Rule lighting_no_normals{
    .id = "lighting-no-normals",
    .severity = Severity::warning,
    .summary = "a light is enabled, and the source has no normals",
    .why = "A missing normal is zero, so N.L is zero and the light gives neither diffuse nor specular colour.",
    .fix = "Give the mesh normals (--gen-normals makes smooth ones), or set LIGHTING to false.",
};

inline constexpr Rule material_black{
    .id = "material-black",
    .severity = Severity::warning,
    .summary = "the material reflects none of the lights' light",
    .why =
        "Each channel of a light is multiplied by the same channel of the material. Fields left out of a material or "
        "a light are zero, as after ZeroMemory, and a red light shows nothing on a green material.",
    .fix = "Give the material and the lights diffuse colours that share a channel.",
};

inline constexpr Rule light_zero_range{
    .id = "light-zero-range",
    .severity = Severity::warning,
    .summary = "a point or spot light has a range of 0",
    .why = "A light gives nothing past its range, and 0 does not mean unlimited.",
    .fix = "Set the light's range to more than its distance from the mesh.",
};

inline constexpr Rule light_zero_attenuation{
    .id = "light-zero-attenuation",
    .severity = Severity::warning,
    .summary = "a point or spot light has all three attenuations at 0",
    .why =
        "The light is divided by attenuation0 + attenuation1*d + attenuation2*d*d. When that is 0, all that the light "
        "reaches saturates.",
    .fix = "Set attenuation0 to 1 for a light that does not fade.",
};

inline constexpr Rule light_zero_direction{
    .id = "light-zero-direction",
    .severity = Severity::warning,
    .summary = "a directional or spot light has no direction",
    .why = "A directional light ignores its position, and a spot light's cone lies around its direction.",
    .fix = "Set the light's direction to the way that it shines.",
};

inline constexpr Rule light_zero_cone{
    .id = "light-zero-cone",
    .severity = Severity::warning,
    .summary = "a spot light's cone is closed",
    .why = "A spot light gives nothing outside its outer cone, whose full angle is phi.",
    .fix = "Set phi, and theta for the bright inner cone, in radians.",
};

inline constexpr Rule light_unknown_type{
    .id = "light-unknown-type",
    .severity = Severity::warning,
    .summary = "an enabled light is of no known type",
    .why = "A light that is not POINT (1), SPOT (2) or DIRECTIONAL (3) is skipped. A type that is left out is 0.",
    .fix = "Set the light's type.",
};

inline constexpr Rule normals_not_normalized{
    .id = "normals-not-normalized",
    .severity = Severity::warning,
    .summary = "the matrices scale the normals, and NORMALIZENORMALS is off",
    .why =
        "Normals go through the inverse transpose of world*view, so a mesh that is scaled up gets short normals and "
        "dim light, and one that is scaled down gets long normals and glare.",
    .fix = "Set NORMALIZENORMALS to true.",
};

inline constexpr Rule all_vertices_black{
    .id = "all-vertices-black",
    .severity = Severity::note,
    .summary = "the lights and the material look sound, yet every vertex comes out black",
    .why = "A light gives nothing past its range, outside its cone, or to a surface that faces away from it.",
    .fix = "Ask `explain` about a vertex; then move, turn or widen the light, or mend the normals.",
};

inline constexpr std::array lighting_group{
    &lighting_no_lights,   &lighting_no_normals, &material_black,     &light_zero_range,       &light_zero_attenuation,
    &light_zero_direction, &light_zero_cone,     &light_unknown_type, &normals_not_normalized, &all_vertices_black};

}  // namespace vbproc::rules
