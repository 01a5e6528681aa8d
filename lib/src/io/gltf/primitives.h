#pragma once

#include <cstddef>

#include "io/gltf/document.h"
#include "io/scene/scene.h"

namespace vbproc::gltf {

struct MeshShape {
    Shape shape;
    std::size_t joints_needed = 0;  ///< One more than the largest joint that has a weight.
};

/// A part for each run of primitives with the same attributes, and in it a subset for each primitive with triangles.
[[nodiscard]] MeshShape read_mesh(const Document& document, std::size_t index, ExpansionLimit& limit,
                                  Findings& warnings);

}  // namespace vbproc::gltf
