// The vertices and triangles of one call, as a Mesh.
#pragma once

#include <string>
#include <vector>

#include "capture/model/draw.h"
#include "vbproc/mesh.h"

namespace vbproc::capture {

/// Why the call makes no mesh, as the end of a sentence about it; empty if it makes one.
[[nodiscard]] std::string why_no_mesh(const Draw& draw);

/// The vertices that the call declares, less those that lie outside a buffer.
[[nodiscard]] Range mesh_vertices(const Draw& draw);

/// For a call that makes one. Where it departs from the call, a sentence is added to `notes`.
[[nodiscard]] Mesh mesh_of(const Draw& draw, std::vector<std::string>& notes);

}  // namespace vbproc::capture
