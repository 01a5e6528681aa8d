#pragma once

#include <string>
#include <utility>

#include "vbproc/error.h"
#include "vbproc/mesh.h"

namespace vbproc {

/// What a reader throws past `max_vertices`.
[[nodiscard]] inline Error too_many_vertices(Location where) {
    return Error{"the mesh has more than the limit of " + std::to_string(max_vertices) + " vertices", std::move(where)};
}

}  // namespace vbproc
