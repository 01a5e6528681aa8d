#pragma once

#include <cstddef>

#include "vbproc/mesh.h"

namespace vbproc {

/// Throws Error at `where` for a subset outside the index list, and for too many texcoord sets, bones or stages.
void require_sound_info(const MeshInfo& info, std::size_t index_count, const Location& where);

}  // namespace vbproc
