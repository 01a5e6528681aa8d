#include "io/gltf/nodes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/rules/model_files.h"
#include "core/words.h"
#include "io/gltf/accessor.h"
#include "io/gltf/primitives.h"
#include "io/scene/node_tree.h"
#include "io/scene/skin.h"

namespace vbproc::gltf {
namespace {

/// For row vectors. The quaternion need not have unit length.
WideMatrix rotation_by(double x, double y, double z, double w) {
    const double norm = x * x + y * y + z * z + w * w;
    const double s = norm == 0 ? 0 : 2 / norm;
    return {{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w), 0},
             {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w), 0},
             {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y), 0},
             {0, 0, 0, 1}}};
}

/// glTF lists columns and applies them to column vectors, which gives the very numbers of a D3DMATRIX.
WideMatrix transform_of(const tinygltf::Node& node) {
    WideMatrix matrix = widen(Matrix{});
    for (std::size_t i = 0; i < node.matrix.size(); ++i) matrix[i / 4][i % 4] = node.matrix[i];
    if (const auto& q = node.rotation; !q.empty()) matrix = rotation_by(q[0], q[1], q[2], q[3]);
    for (std::size_t axis = 0; axis < node.scale.size(); ++axis) {
        for (double& value : matrix[axis]) value *= node.scale[axis];
    }
    std::ranges::copy(node.translation, matrix[3].begin());
    return matrix;
}

std::vector<PlacedNode> place_shown_nodes(const Document& document, const ExpansionLimit& limit) {
    const tinygltf::Model& model = document.model;
    std::vector<SceneNode> nodes;
    nodes.reserve(model.nodes.size());
    for (const tinygltf::Node& node : model.nodes) {
        nodes.push_back({.label = fmt::format("nodes[{}]", nodes.size()),
                         .transform = transform_of(node),
                         .children = {node.children.begin(), node.children.end()},
                         .has_mesh = node.mesh >= 0});
    }
    std::vector<std::size_t> roots = parentless_nodes(nodes);
    if (!model.scenes.empty()) {
        const std::vector<int>& listed_roots = model.scenes[std::max(model.defaultScene, 0)].nodes;
        roots.assign(listed_roots.begin(), listed_roots.end());
    }
    return place_nodes(nodes, roots, limit, {.file = document.outline.source->file()});
}

Skin read_skin(const Document& document, std::size_t index, ExpansionLimit& limit) {
    const tinygltf::Skin& source = document.model.skins[index];
    if (source.joints.size() > max_world_matrices) throw too_many_bones(document.outline.locate("skins", index));
    Skin skin;
    for (const int joint : source.joints) {
        const std::string& name = document.model.nodes[joint].name;
        limit.spend(static_cast<double>(sizeof(Bone) + name.size()), "the skins");
        skin.push_back({name.empty() ? fmt::format("node{}", joint) : name});
    }
    if (source.inverseBindMatrices < 0) return skin;

    const Accessor matrices{
        document, static_cast<std::size_t>(source.inverseBindMatrices), "inverseBindMatrices", 16, 16, limit};
    if (matrices.count() < skin.size()) {
        throw matrices.error(fmt::format("has {} for {}", counted(matrices.count(), "matrix", "matrices"),
                                         counted(skin.size(), "joint")));
    }
    for (std::size_t bone = 0; bone < skin.size(); ++bone) {
        for (std::size_t i = 0; i < 16; ++i) skin[bone].offset.rows[i / 4][i % 4] = matrices.value(bone, i);
    }
    return skin;
}

void warn_of_gpu_instances(const Document& document, Findings& warnings) {
    const std::vector<tinygltf::Node>& nodes = document.model.nodes;
    const auto found = std::ranges::find_if(
        nodes, [](const tinygltf::Node& node) { return node.extensions.contains("EXT_mesh_gpu_instancing"); });
    if (found == nodes.end()) return;
    warnings.push_back({.rule = &rules::mesh_ignored_data,
                        .message = "EXT_mesh_gpu_instancing is not read, so each node that has it shows its mesh once",
                        .location = document.outline.locate("nodes", found - nodes.begin()),
                        .help = "export it again with GPU instances off"});
}

}  // namespace

Scene read_scene(const Document& document, ExpansionLimit& limit, Findings& warnings) {
    const tinygltf::Model& model = document.model;
    Scene scene{.shapes = std::vector<Shape>(model.meshes.size()),
                .skins = std::vector<Skin>(model.skins.size()),
                .mirroring_reverses_winding = true};
    warn_of_gpu_instances(document, warnings);
    for (const PlacedNode& placed : place_shown_nodes(document, limit)) {
        const tinygltf::Node& node = model.nodes[placed.node];
        scene.placements.push_back({static_cast<std::size_t>(node.mesh), placed.transform});
        if (node.skin >= 0) scene.placements.back().skin = node.skin;
    }
    for (std::size_t mesh = 0; model.nodes.empty() && mesh < model.meshes.size(); ++mesh) {
        scene.placements.push_back({mesh, widen(Matrix{})});
    }

    std::vector<std::optional<std::size_t>> joints_needed(model.meshes.size());
    for (const Placement& placement : scene.placements) {
        std::optional<std::size_t>& needed = joints_needed[placement.shape];
        if (!needed) {
            MeshShape mesh = read_mesh(document, placement.shape, limit, warnings);
            scene.shapes[placement.shape] = std::move(mesh.shape);
            needed = mesh.joints_needed;
        }
        if (!placement.skin) continue;
        Skin& skin = scene.skins[*placement.skin];
        if (skin.empty()) skin = read_skin(document, *placement.skin, limit);
        if (*needed > skin.size()) {
            throw document.outline.error_in("skins", *placement.skin,
                                            fmt::format("has {}, but meshes[{}] names joint {}",
                                                        counted(skin.size(), "joint"), placement.shape, *needed - 1));
        }
    }
    return scene;
}

}  // namespace vbproc::gltf
