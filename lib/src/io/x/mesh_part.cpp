#include "io/x/mesh_part.h"

#include <algorithm>
#include <utility>

#include "io/geometry/triangulate.h"

namespace vbproc::x {
namespace {

std::size_t material_of(const MeshObject& mesh, std::size_t face) {
    return mesh.face_materials.empty() ? 0 : mesh.face_materials[std::min(face, mesh.face_materials.size() - 1)];
}

std::size_t triangle_indices_for(std::size_t corners) {
    return corners < 3 ? 0 : 3 * (corners - 2);
}

/// One for each material, used or not; or one with no material.
std::vector<Subset> plan_subsets(const MeshObject& mesh) {
    std::vector<Subset> subsets;
    subsets.reserve(mesh.materials.size());
    for (const MaterialObject& entry : mesh.materials) {
        subsets.push_back({.name = std::string(entry.object.name), .material = entry.material});
    }
    if (subsets.empty()) subsets.push_back({.name = std::string(mesh.object.name)});
    for (std::size_t face = 0; face < mesh.face_sizes.size(); ++face) {
        subsets[material_of(mesh, face)].index_count += triangle_indices_for(mesh.face_sizes[face]);
    }
    for (std::size_t i = 1; i < subsets.size(); ++i) {
        subsets[i].first_index = subsets[i - 1].first_index + subsets[i - 1].index_count;
    }
    return subsets;
}

/// Replaces the mesh's `corners` and `normal_corners` with triangle lists in the order of `subsets`.
void cut_faces(MeshObject& mesh, std::span<const Subset> subsets, Scanner& scanner) {
    const bool in_order = std::ranges::is_sorted(mesh.face_materials);
    if (in_order && std::ranges::all_of(mesh.face_sizes, [](std::uint32_t size) { return size == 3; })) return;

    std::vector<std::size_t> filled(subsets.size());
    std::ranges::transform(subsets, filled.begin(), &Subset::first_index);
    Buffer<std::uint32_t> corners(subsets.back().first_index + subsets.back().index_count);
    Buffer<std::uint32_t> normal_corners(mesh.normal_corners.empty() ? 0 : corners.size());
    std::vector<Vec3> polygon;
    std::size_t first = 0;
    for (std::size_t face = 0; face < mesh.face_sizes.size(); first += mesh.face_sizes[face++]) {
        const std::size_t size = mesh.face_sizes[face];
        if (size < 3) continue;
        polygon.resize(size);
        for (std::size_t i = 0; i < size; ++i) polygon[i] = mesh.positions[mesh.corners[first + i]];

        std::size_t& next = filled[material_of(mesh, face)];
        const auto triangles = std::span{corners}.subspan(next, triangle_indices_for(size));
        if (!triangulate(polygon, triangles)) throw too_many_corners(size, scanner.locate(mesh.object.position));
        for (std::uint32_t& corner : triangles) {
            if (!normal_corners.empty()) normal_corners[next] = mesh.normal_corners[first + corner];
            corner = mesh.corners[first + corner];
            ++next;
        }
    }
    if (normal_corners.empty() && !mesh.normal_corners.empty()) mesh.normals.clear();
    mesh.corners = std::move(corners);
    mesh.normal_corners = std::move(normal_corners);
}

/// These come last, so that an element with a template of its own wins over one of the same usage here.
void add_packed_columns(MeshObject& mesh, Part& part, Scanner& scanner) {
    for (Column& column : mesh.fvf_columns.columns) {
        if (column.element.usage != DeclUsage::texcoord) continue;
        const std::uint32_t set = column.element.usage_index + mesh.texcoord_sets;
        if (set >= max_texcoord_sets) throw too_many_texcoord_sets(scanner, mesh.object);
        column.element.usage_index = static_cast<std::uint8_t>(set);
    }
    for (const Part* packed : {&mesh.fvf_columns, &mesh.decl_columns}) {
        for (const Column& column : packed->columns) {
            const bool is_normal = column.element.usage == DeclUsage::normal && column.element.usage_index == 0;
            if (!is_normal || mesh.normal_corners.empty()) part.add(column);
        }
    }
}

}  // namespace

Part to_part(MeshObject mesh, Scanner& scanner, ExpansionLimit& limit) {
    Part part = std::move(mesh.columns);
    part.vertex_count = mesh.positions.size();
    part.subsets = plan_subsets(mesh);
    cut_faces(mesh, part.subsets, scanner);
    std::erase_if(part.subsets, [](const Subset& subset) { return subset.index_count == 0; });
    part.indices = std::move(mesh.corners);

    part.add(packed_column(DeclType::float3, DeclUsage::position, 0, share_bytes(std::move(mesh.positions))));
    if (mesh.weights) std::move(*mesh.weights).move_into(part);
    if (!mesh.normals.empty() && mesh.normal_corners.empty()) {
        part.add(packed_column(DeclType::float3, DeclUsage::normal, 0, share_bytes(std::exchange(mesh.normals, {}))));
    }
    add_packed_columns(mesh, part, scanner);
    split_shared_vertices(part, {mesh.normals, mesh.normal_corners}, limit);
    return part;
}

}  // namespace vbproc::x
