#pragma once

#include <array>

#include "vbproc/finding.h"

namespace vbproc::rules {

inline constexpr Rule diff_fvf{
    .id = "diff-fvf",
    .severity = Severity::error,
    .summary = "two dumps have different vertex layouts",
    .why = "They were made for different destinations. Only the elements that both have can be compared.",
    .fix = "Make both with the same --dest-fvf; `vbproc check` says why each element is required.",
};

inline constexpr Rule diff_count{
    .id = "diff-count",
    .severity = Severity::error,
    .summary = "two dumps have different numbers of vertices",
    .why = "Vertices are compared by their number, so only as many as both have can be compared.",
    .fix = "Make both from the same mesh and range. For a raw buffer, check that --fvf is right.",
};

inline constexpr Rule diff_element{
    .id = "diff-element",
    .severity = Severity::error,
    .summary = "an element of the vertices differs by more than the tolerance",
    .why = "The two sides used different states, meshes or conventions, or one of them computes something wrongly.",
    .fix =
        "Follow the worst vertex with `vbproc explain --vertex N`. If the difference is only rounding, raise "
        "--abs-tol, --rel-tol or --color-tol.",
};

inline constexpr Rule diff_clip{
    .id = "diff-clip",
    .severity = Severity::error,
    .summary = "two dumps give vertices different clip codes",
    .why = "A vertex is outside a plane on one side only, so it would be drawn differently.",
    .fix = "Compare the transforms and clip planes. A vertex that lies on a plane may fall either way by rounding.",
};

inline constexpr Rule diff_indices{
    .id = "diff-indices",
    .severity = Severity::error,
    .summary = "two dumps have different triangles",
    .why = "The same vertices are joined in another way or order.",
    .fix = "Make both from the same mesh, with or without --flip-winding.",
};

inline constexpr Rule diff_texcoord_index{
    .id = "diff-texcoord-index",
    .severity = Severity::error,
    .summary = "two dumps must be drawn with different TEXCOORDINDEX values",
    .why = "A stage would read another texcoord set, or is live on one side only.",
    .fix = "Make both with the same texture stages and the same --dest-fvf.",
};

inline constexpr Rule diff_missing_file{
    .id = "diff-missing-file",
    .severity = Severity::error,
    .summary = "a dump is in only one of two folders",
    .why = "Dumps are paired by their path in the folder, and failing that by the path without its extension.",
    .fix = "Make the missing dump, or delete the one that is stale.",
};

inline constexpr Rule diff_bytes{
    .id = "diff-bytes",
    .severity = Severity::error,
    .summary = "two index buffers or text dumps are not the same bytes",
    .why = "These files cannot be read as vertices, so no tolerance applies to them.",
    .fix = "To see what differs, write the dumps as vbd or json, which hold the indices too.",
};

inline constexpr std::array differences_group{&diff_fvf,     &diff_count,          &diff_element,      &diff_clip,
                                              &diff_indices, &diff_texcoord_index, &diff_missing_file, &diff_bytes};

}  // namespace vbproc::rules
