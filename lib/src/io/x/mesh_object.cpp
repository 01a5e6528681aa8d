#include "io/x/mesh_object.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/words.h"
#include "io/x/packed_data.h"

namespace vbproc::x {
namespace {

template <std::size_t Size>
Buffer<std::array<float, Size>> read_vectors(Scanner& scanner, std::string_view items) {
    Buffer<std::array<float, Size>> vectors(scanner.read_count(items, Size));
    scanner.read_floats({reinterpret_cast<float*>(vectors.data()), vectors.size() * Size});
    return vectors;
}

Buffer<std::uint32_t> read_dword_list(Scanner& scanner, std::string_view items, const Numbering& numbering) {
    Buffer<std::uint32_t> numbers(scanner.read_count(items, 1));
    scanner.read_dwords(numbers, numbering);
    return numbers;
}

Numbering vertices_of(const MeshObject& mesh) {
    return {"vertex", "vertices", mesh.positions.size()};
}

Error count_mismatch(Scanner& scanner, const Object& object, std::size_t given, std::string_view items,
                     std::size_t wanted) {
    return scanner.error_at(object.position,
                            fmt::format("{} is for {} {}, but the mesh has {}", object.type, given, items, wanted));
}

void read_faces(Scanner& scanner, MeshObject& mesh) {
    const Numbering vertices = vertices_of(mesh);
    mesh.face_sizes.resize(scanner.read_count("faces", 1));
    mesh.corners.reserve(std::min(3 * mesh.face_sizes.size(), scanner.numbers_left()));
    for (std::uint32_t& size : mesh.face_sizes) {
        size = static_cast<std::uint32_t>(scanner.read_count("corners", 1));
        mesh.corners.resize(mesh.corners.size() + size);
        scanner.read_dwords(std::span{mesh.corners}.last(size), vertices);
    }
}

void read_normal_faces(Scanner& scanner, MeshObject& mesh) {
    const Numbering normals{"normal", "normals", mesh.normals.size()};
    mesh.normal_corners.resize(mesh.corners.size());
    std::span<std::uint32_t> rest{mesh.normal_corners};
    for (const std::uint32_t size : mesh.face_sizes) {
        const std::size_t start = scanner.position();
        if (const std::uint32_t given = scanner.read_dword(); given != size) {
            throw scanner.error_at(start, fmt::format("this face has {}, but {} in the mesh", counted(given, "normal"),
                                                      counted(size, "corner")));
        }
        scanner.read_dwords(rest.first(size), normals);
        rest = rest.subspan(size);
    }
    if (mesh.normals.size() == mesh.positions.size() && mesh.normal_corners == mesh.corners) {
        mesh.normal_corners = Buffer<std::uint32_t>{};
    }
}

void read_normals(Scanner& scanner, const Object& object, MeshObject& mesh) {
    if (!mesh.normals.empty()) return skip_object(scanner, object);
    mesh.normals = read_vectors<3>(scanner, "normals");
    // Exporters that write a normal for each vertex may leave the faces out.
    const std::size_t faces = scanner.peek().kind == TokenKind::number ? scanner.read_dword() : 0;
    if (faces != 0) {
        if (faces != mesh.face_sizes.size())
            throw count_mismatch(scanner, object, faces, "faces", mesh.face_sizes.size());
        read_normal_faces(scanner, mesh);
    }
    if (!mesh.normals.empty() && mesh.normal_corners.empty() && mesh.normals.size() != mesh.positions.size()) {
        throw count_mismatch(scanner, object, mesh.normals.size(), "vertices", mesh.positions.size());
    }
    finish_object(scanner, object);
}

void read_texcoords(Scanner& scanner, const Object& object, MeshObject& mesh) {
    auto texcoords = read_vectors<2>(scanner, "texture coordinates");
    finish_object(scanner, object);
    if (texcoords.empty()) return;
    if (texcoords.size() != mesh.positions.size()) {
        throw count_mismatch(scanner, object, texcoords.size(), "vertices", mesh.positions.size());
    }
    if (mesh.texcoord_sets == max_texcoord_sets) throw too_many_texcoord_sets(scanner, object);
    mesh.columns.add(
        packed_column(DeclType::float2, DeclUsage::texcoord, mesh.texcoord_sets++, share_bytes(std::move(texcoords))));
}

void read_colors(Scanner& scanner, const Object& object, MeshObject& mesh) {
    if (mesh.columns.find(DeclUsage::color)) return skip_object(scanner, object);
    const std::size_t count = scanner.read_count("vertex colours", 5);
    Buffer<PackedColor> colors(count == 0 ? 0 : mesh.positions.size(), 0xffffffff);
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t vertex = scanner.read_dword(vertices_of(mesh));
        Color color{};
        scanner.read_floats(color);
        colors[vertex] = pack_color(color);
    }
    finish_object(scanner, object);
    if (count > 0)
        mesh.columns.add(packed_column(DeclType::d3dcolor, DeclUsage::color, 0, share_bytes(std::move(colors))));
}

void read_material_list(Scanner& scanner, const Object& object, MeshObject& mesh, ExpansionLimit& limit) {
    const std::uint32_t declared = scanner.read_dword();
    // With no materials, exporters still write a 0 for each face.
    mesh.face_materials =
        read_dword_list(scanner, "material indices", {"material", "materials", std::max(declared, 1U)});
    if (mesh.face_materials.size() > std::max<std::size_t>(mesh.face_sizes.size(), 1)) {
        throw count_mismatch(scanner, object, mesh.face_materials.size(), "faces", mesh.face_sizes.size());
    }
    mesh.materials.clear();
    while (const auto child = next_object(scanner, &object)) {
        limit.spend(ExpansionLimit::record_bytes, "the materials");
        if (child->is_reference) {
            mesh.materials.push_back({*child});
        } else if (child->is("Material")) {
            mesh.materials.push_back({*child, read_material(scanner, *child)});
        } else {
            skip_object(scanner, *child);
        }
    }
    if (mesh.materials.empty()) mesh.face_materials.clear();
    if (!mesh.face_materials.empty() && std::ranges::max(mesh.face_materials) >= mesh.materials.size()) {
        throw scanner.error_at(object.position, fmt::format("a face has material index {}, but the list holds {}",
                                                            std::ranges::max(mesh.face_materials),
                                                            counted(mesh.materials.size(), "material")));
    }
}

void read_skin_weights(Scanner& scanner, const Object& object, MeshObject& mesh) {
    if (mesh.skin.size() == max_world_matrices) throw too_many_bones(scanner.locate(object.position));
    if (scanner.peek().kind != TokenKind::string) throw scanner.unexpected("the bone's name in double quotes");
    const std::string_view name = scanner.take().text;
    const Buffer<std::uint32_t> vertices = read_dword_list(scanner, "weights", vertices_of(mesh));
    Buffer<float> weights(vertices.size());
    scanner.read_floats(weights);

    if (!mesh.weights) mesh.weights.emplace(mesh.positions.size());
    const auto bone = static_cast<std::uint8_t>(mesh.skin.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) mesh.weights->add(vertices[i], bone, weights[i]);
    mesh.skin.push_back({std::string(name), read_matrix(scanner)});
    finish_object(scanner, object);
}

struct MeshChild {
    std::string_view type;
    void (*read)(Scanner&, const Object&, MeshObject&);
};

constexpr std::array mesh_children{
    MeshChild{"MeshNormals", read_normals},     MeshChild{"MeshTextureCoords", read_texcoords},
    MeshChild{"MeshVertexColors", read_colors}, MeshChild{"SkinWeights", read_skin_weights},
    MeshChild{"FVFData", read_fvf_data},        MeshChild{"DeclData", read_decl_data},
};

}  // namespace

MeshObject read_mesh(Scanner& scanner, const Object& object, ExpansionLimit& limit) {
    MeshObject mesh{.object = object, .positions = read_vectors<3>(scanner, "vertices")};
    read_faces(scanner, mesh);
    while (const auto child = next_object(scanner, &object)) {
        const auto* known =
            std::ranges::find_if(mesh_children, [&](const MeshChild& row) { return child->is(row.type); });
        if (known != mesh_children.end()) {
            known->read(scanner, *child, mesh);
        } else if (child->is("MeshMaterialList")) {
            read_material_list(scanner, *child, mesh, limit);
        } else {
            if (child->is_reference && !mesh.reference) mesh.reference = child;
            skip_object(scanner, *child);
        }
    }
    return mesh;
}

Material read_material(Scanner& scanner, const Object& object) {
    Material material{.specular = {0, 0, 0, 1}, .emissive = {0, 0, 0, 1}};
    scanner.read_floats(material.diffuse);
    scanner.read_floats({&material.power, 1});
    scanner.read_floats(std::span{material.specular}.first(3));
    scanner.read_floats(std::span{material.emissive}.first(3));
    material.ambient = material.diffuse;
    finish_object(scanner, object);
    return material;
}

Error too_many_texcoord_sets(Scanner& scanner, const Object& object) {
    return scanner.error_at(object.position,
                            fmt::format("the mesh has more texcoord sets than the limit of {}", max_texcoord_sets));
}

}  // namespace vbproc::x
