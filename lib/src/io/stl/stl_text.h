#pragma once

#include "system/input_file.h"
#include "vbproc/matrix.h"

namespace vbproc::stl {

/// The normal and then the three corners of each facet. Throws Error for a malformed or cut-off file.
[[nodiscard]] Buffer<Vec3> read_text_facets(const InputFile& file);

}  // namespace vbproc::stl
