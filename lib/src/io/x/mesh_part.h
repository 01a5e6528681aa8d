#pragma once

#include "io/x/mesh_object.h"

namespace vbproc::x {

/// Cuts the faces into triangles, groups them by material, and gives each vertex one normal and one material.
/// Faces of fewer than three corners are left out. The scanner only locates errors.
[[nodiscard]] Part to_part(MeshObject mesh, Scanner& scanner, ExpansionLimit& limit);

}  // namespace vbproc::x
