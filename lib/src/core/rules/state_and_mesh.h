#pragma once

#include <array>

#include "vbproc/finding.h"

namespace vbproc::rules {

inline constexpr Rule stage_missing_texcoords{
    .id = "stage-missing-texcoords",
    .severity = Severity::warning,
    .summary = "a live stage reads a texcoord set that the source lacks",
    .why =
        "A missing set is zeros, so the whole mesh takes one texel. TEXCOORDINDEX defaults to the stage's own number, "
        "not to 0.",
    .fix = "Point the stage's TEXCOORDINDEX at a set that the source has, or generate its coordinates.",
};

inline constexpr Rule texgen_no_normals{
    .id = "texgen-no-normals",
    .severity = Severity::warning,
    .summary = "a stage generates coordinates from normals, and the source has none",
    .why = "A missing normal is zero, so normal, reflection and sphere-map coordinates do not follow the surface.",
    .fix = "Give the mesh normals; --gen-normals makes smooth ones.",
};

inline constexpr Rule blend_missing_input{
    .id = "blend-missing-input",
    .severity = Severity::warning,
    .summary = "the source lacks the weights, indices or second position that blending asks for",
    .why =
        "With no weights, blending is off; missing weights are 0; missing indices are 0, 1, 2, 3; and with no second "
        "position, tweening moves nothing.",
    .fix = "Make VERTEXBLEND and INDEXEDVERTEXBLENDENABLE agree with the source's layout.",
};

inline constexpr Rule fog_not_enabled{
    .id = "fog-not-enabled",
    .severity = Severity::warning,
    .summary = "FOGVERTEXMODE is set while FOGENABLE is off",
    .why = "The mode alone makes the call write a fog factor and require SPECULAR, but only FOGENABLE draws the fog.",
    .fix = "Set FOGENABLE to true, or FOGVERTEXMODE to NONE.",
};

inline constexpr Rule setting_has_no_effect{
    .id = "setting-has-no-effect",
    .severity = Severity::warning,
    .summary = "a setting does nothing, because another one does not let it",
    .why =
        "A texture matrix needs TEXTURETRANSFORMFLAGS, and moves 2-D coordinates with row 3, not row 4. A clip plane "
        "needs CLIPPLANEENABLE, fog distances need a fog mode, and lights need LIGHTING.",
    .fix = "Switch on what the setting needs, or remove it.",
};

inline constexpr Rule no_copy_without_dest{
    .id = "no-copy-without-dest",
    .severity = Severity::warning,
    .summary = "DONOTCOPYDATA leaves elements zero, since there is no --dest",
    .why = "The flag keeps what the destination already holds in each element that the call does not compute.",
    .fix = "Give the destination's earlier contents with --dest, or drop DONOTCOPYDATA.",
};

inline constexpr Rule vertices_clipped{
    .id = "vertices-clipped",
    .severity = Severity::note,
    .summary = "some vertices lie outside the frustum, and are stored in clip space",
    .why = "Such a vertex holds clip-space x, y, z and w, not a screen position; its clip code has a bit of 0x3f.",
    .fix = "Nothing, if the mesh is meant to leave the view. Set CLIPPING to false to project every vertex.",
};

inline constexpr Rule all_vertices_clipped{
    .id = "all-vertices-clipped",
    .severity = Severity::warning,
    .summary = "every vertex lies outside the frustum, and is stored in clip space",
    .why = "The dump holds no screen position. Most often the camera looks elsewhere, or none is set.",
    .fix = "Check the view and projection matrices; --fit replaces them with a camera that frames the mesh.",
};

inline constexpr std::array state_and_mesh_group{
    &stage_missing_texcoords, &texgen_no_normals,    &blend_missing_input, &fog_not_enabled,
    &setting_has_no_effect,   &no_copy_without_dest, &vertices_clipped,    &all_vertices_clipped};

}  // namespace vbproc::rules
