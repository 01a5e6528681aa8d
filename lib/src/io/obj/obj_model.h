#pragma once

#include <memory>
#include <vector>

#include "io/obj/corner_merger.h"
#include "vbproc/mesh.h"

namespace vbproc::obj {

/// An OBJ as the file has it: lists of attributes, and vertices that point into them. Item 0 of each list is what a
/// corner without that attribute gets.
struct Model {
    MeshInfo info;
    Buffer<Vec3> positions;
    Buffer<PackedColor> colors;  ///< One for each position, or none.
    Buffer<Vec2> texcoords;
    Buffer<Vec3> normals;
    VertexKeys vertices;
    Buffer<std::uint32_t> indices;
    std::vector<MaterialRun> material_runs;
};

/// Vertices are put together as they are read, straight into the cache, and so are never held whole.
[[nodiscard]] std::unique_ptr<MeshStream> stream_of(Model model);

}  // namespace vbproc::obj
