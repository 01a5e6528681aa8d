#pragma once

#include "vbproc/mesh.h"

namespace vbproc {

/// Gives each vertex whose normal is zero the mean of the normals of the triangles round its position, weighted by
/// their angles there. The mesh's position and normal must be floats, at least three of each.
void fill_missing_normals(Mesh& mesh);

}  // namespace vbproc
