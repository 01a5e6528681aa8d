#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "io/scene/scene.h"

namespace vbproc {

/// One appearance of a part in the merged mesh.
struct Instance {
    const Part* part = nullptr;  ///< It has vertices.
    std::size_t first_vertex = 0;
    std::size_t first_index = 0;
    Matrix transform;  ///< Affine.
    bool reverse_winding = false;
    std::vector<std::uint8_t> bone_numbers;  ///< For each blend index of the part, the mesh's; empty with no skin.
};

/// `instances` point into `shapes`, follow each other with no gap, and are not empty.
[[nodiscard]] std::unique_ptr<MeshStream> stream_of_instances(MeshInfo info, std::vector<Shape> shapes,
                                                              std::vector<Instance> instances);

}  // namespace vbproc
