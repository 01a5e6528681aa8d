#pragma once

#include <array>

#include "vbproc/finding.h"

namespace vbproc::rules {

inline constexpr Rule fvf_position{
    .id = "fvf-position",
    .severity = Severity::error,
    .summary = "the destination's position is not XYZRHW",
    .why = "ProcessVertices writes screen positions: x, y, z and the reciprocal of w.",
    .fix = "Make D3DFVF_XYZRHW the only position type in the destination buffer's FVF.",
};

inline constexpr Rule fvf_normal{
    .id = "fvf-normal",
    .severity = Severity::error,
    .summary = "the destination has a NORMAL",
    .why = "Lighting and texture coordinate generation use normals up; a transformed vertex has none.",
    .fix = "Remove D3DFVF_NORMAL from the destination buffer's FVF.",
};

inline constexpr Rule fvf_reserved{
    .id = "fvf-reserved",
    .severity = Severity::error,
    .summary = "the destination's FVF has reserved bits",
    .why = "A destination may have no bit of D3DFVF_RESERVED0 (0x1) or D3DFVF_RESERVED2 (0x6000).",
    .fix = "Clear the bits of 0x6001.",
};

inline constexpr Rule fvf_malformed{
    .id = "fvf-malformed",
    .severity = Severity::error,
    .summary = "the destination's FVF has a LASTBETA flag or more than 8 texcoord sets",
    .why = "A transformed vertex has no blend weights for a LASTBETA flag to describe, and no FVF has over 8 sets.",
    .fix = "Remove the LASTBETA flag, and name one of D3DFVF_TEX0 to D3DFVF_TEX8.",
};

inline constexpr Rule fvf_missing_diffuse{
    .id = "fvf-missing-diffuse",
    .severity = Severity::error,
    .summary = "the destination has no DIFFUSE",
    .why =
        "The lit colour is stored there, and LIGHTING is on by default. With LIGHTING off, the documentation asks for "
        "room for the source's diffuse colour, although Windows was seen to accept a destination without it.",
    .fix = "Add D3DFVF_DIFFUSE to the destination buffer's FVF.",
};

inline constexpr Rule fvf_missing_specular{
    .id = "fvf-missing-specular",
    .severity = Severity::error,
    .summary = "the destination has no SPECULAR",
    .why = "Specular light, a copied specular colour and the vertex fog factor (in alpha) are all stored there.",
    .fix = "Add D3DFVF_SPECULAR to the destination buffer's FVF.",
};

inline constexpr Rule fvf_texcoord_count{
    .id = "fvf-texcoord-count",
    .severity = Severity::error,
    .summary = "the destination has the wrong number of texcoord sets",
    .why =
        "If any live stage generates or transforms coordinates, the sets follow the stages. Otherwise they are the "
        "source's, no more and no fewer, unless DONOTCOPYDATA is set.",
    .fix = "Use the D3DFVF_TEXn of the FVF that `vbproc check` derives.",
};

inline constexpr Rule fvf_texcoord_size{
    .id = "fvf-texcoord-size",
    .severity = Severity::error,
    .summary = "a texcoord set of the destination has the wrong size",
    .why =
        "A transformed set holds as many floats as TEXTURETRANSFORMFLAGS counts, a generated one 3, and a copied one "
        "as many as in the source. An FVF gives each set 2 unless it says otherwise.",
    .fix = "Give the set its D3DFVF_TEXCOORDSIZEn(set) in the destination buffer's FVF.",
};

inline constexpr Rule fvf_unused_element{
    .id = "fvf-unused-element",
    .severity = Severity::warning,
    .summary = "an element of the destination is filled with zeros",
    .why = "Nothing computes the element and the source has none to copy. A zero DIFFUSE draws as transparent black.",
    .fix = "Remove the element from the destination buffer's FVF, or set the state that computes it.",
};

inline constexpr std::array destination_group{&fvf_position,       &fvf_normal,          &fvf_reserved,
                                              &fvf_malformed,      &fvf_missing_diffuse, &fvf_missing_specular,
                                              &fvf_texcoord_count, &fvf_texcoord_size,   &fvf_unused_element};

}  // namespace vbproc::rules
