// A Mesh and the objects inside it, as the file has them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "io/scene/scene.h"
#include "io/scene/skin.h"
#include "io/x/objects.h"

namespace vbproc::x {

struct MaterialObject {
    Object object;
    std::optional<Material> material;  ///< Empty for a reference, until it is resolved.
};

struct MeshObject {
    Object object;
    Buffer<Vec3> positions;
    Buffer<std::uint32_t> face_sizes;
    Buffer<std::uint32_t> corners;  ///< Every face's indices into `positions`.
    Buffer<Vec3> normals;
    Buffer<std::uint32_t> normal_corners;  ///< As `corners`, into `normals`; empty if there is one for each vertex.

    std::vector<MaterialObject> materials;
    Buffer<std::uint32_t> face_materials;  ///< The last one also holds for the faces after it.

    std::uint32_t texcoord_sets = 0;
    Part columns;       ///< From MeshTextureCoords and MeshVertexColors.
    Part fvf_columns;   ///< From FVFData, whose sets come after those of MeshTextureCoords.
    Part decl_columns;  ///< From DeclData.

    std::optional<Object> reference;  ///< The first one outside the material list. We do not follow these.

    Skin skin;
    std::optional<WeightCollector> weights;
};

// Both read from the object's first value to its closing brace.

[[nodiscard]] MeshObject read_mesh(Scanner& scanner, const Object& object, ExpansionLimit& limit);
[[nodiscard]] Material read_material(Scanner& scanner, const Object& object);

[[nodiscard]] Error too_many_texcoord_sets(Scanner& scanner, const Object& object);

}  // namespace vbproc::x
