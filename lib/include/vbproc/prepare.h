#pragma once

#include <memory>

#include "vbproc/mesh.h"

namespace vbproc {

struct Preparation {
    bool flip_z = false;        ///< Negates z of positions and normals.
    bool flip_v = false;        ///< v becomes 1 - v in every set.
    bool flip_winding = false;  ///< Reverses each triangle.
    bool gen_normals = false;   ///< Adds smooth normals where there are none.
};

/// The mesh with those changes. Only `gen_normals` needs it whole in memory.
[[nodiscard]] std::unique_ptr<MeshStream> prepare(std::unique_ptr<MeshStream> mesh, const Preparation& preparation);

}  // namespace vbproc
