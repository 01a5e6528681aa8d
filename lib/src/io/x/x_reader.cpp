#include "io/x/x_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "core/rules/model_files.h"
#include "core/rules/scenes.h"
#include "core/words.h"
#include "io/scene/node_tree.h"
#include "io/x/mesh_part.h"

namespace vbproc {
namespace x {
namespace {

/// What references can name. An object may come after the reference to it.
template <class T>
class Directory {
public:
    void add(const Object& object, const T& value) {
        for (const std::string_view key : {object.name, object.guid}) {
            if (!key.empty()) entries_.emplace(key, value);
        }
    }

    [[nodiscard]] std::optional<T> find(const Object& reference) const {
        for (const std::string_view key : {reference.name, reference.guid}) {
            if (const auto found = entries_.find(key); found != entries_.end()) return found->second;
        }
        return std::nullopt;
    }

private:
    std::map<std::string_view, T> entries_;
};

/// Reads the frames, meshes and materials of a file, and then makes a scene of them.
class SceneReader {
public:
    SceneReader(Scanner& scanner, ExpansionLimit& limit, Findings& warnings)
        : scanner_(scanner), limit_(limit), warnings_(warnings) {
        while (const auto object = next_object(scanner_, nullptr)) read_object(*object, 0);
    }

    Scene to_scene(const Location& model) && {
        resolve_frame_references();
        resolve_material_references();
        for (const MeshObject& mesh : meshes_) warn_of_unread_data(mesh);

        Scene scene;
        for (const PlacedNode& placed : place_nodes(nodes_, parentless_nodes(nodes_), limit_, model)) {
            const std::size_t mesh = mesh_of_node_[placed.node];
            scene.placements.push_back({mesh, placed.transform, mesh});
        }
        for (; !meshes_.empty(); meshes_.pop_front()) {
            scene.skins.push_back(std::move(meshes_.front().skin));
            scene.shapes.emplace_back().push_back(to_part(std::move(meshes_.front()), scanner_, limit_));
        }
        return scene;
    }

private:
    struct FrameReference {
        std::size_t frame;
        std::size_t slot;  ///< Among its children.
        Object object;
    };
    static constexpr std::size_t no_node = ~0UZ;

    /// Returns the node of a frame or a mesh.
    std::optional<std::size_t> read_object(const Object& object, std::size_t depth) {
        limit_.spend(ExpansionLimit::record_bytes, "the data objects");
        if (object.is("Frame")) return read_frame(object, depth + 1);
        if (object.is("Mesh")) {
            const std::size_t node = add_node({.label = object.label(), .has_mesh = true, .counts_as_level = false});
            mesh_nodes_.add(object, node);
            for (const MaterialObject& entry : meshes_.emplace_back(read_mesh(scanner_, object, limit_)).materials) {
                if (entry.material) materials_.add(entry.object, *entry.material);
            }
            return node;
        }
        if (object.is("Material")) {
            materials_.add(object, read_material(scanner_, object));
        } else {
            if (object.is("PatchMesh") || object.is("PatchMesh9")) warn_of_ignored(object, "patches are not read");
            if (!object.is_reference) other_objects_.add(object, true);
            skip_object(scanner_, object);
        }
        return std::nullopt;
    }

    std::size_t add_node(SceneNode node) {
        nodes_.push_back(std::move(node));
        mesh_of_node_.push_back(meshes_.size());
        return nodes_.size() - 1;
    }

    std::size_t read_frame(const Object& frame, std::size_t depth) {
        if (depth > max_node_depth) throw nested_too_deep(frame.label(), scanner_.locate(frame.position));
        const std::size_t node = add_node({.label = frame.label()});
        frame_nodes_.add(frame, node);
        while (const auto child = next_object(scanner_, &frame)) {
            if (child->is_reference) {
                limit_.spend(ExpansionLimit::record_bytes, "the references");
                references_.push_back({node, nodes_[node].children.size(), *child});
                nodes_[node].children.push_back(no_node);
            } else if (child->is("FrameTransformMatrix")) {
                nodes_[node].transform = widen(read_matrix(scanner_));
                finish_object(scanner_, *child);
            } else if (const auto inner = read_object(*child, depth)) {
                nodes_[node].children.push_back(*inner);
            }
        }
        return node;
    }

    /// Exporters often give a frame and its mesh the same name, so a mesh is looked for first.
    void resolve_frame_references() {
        for (const auto& [frame, slot, object] : references_) {
            auto target = mesh_nodes_.find(object);
            if (!target) target = frame_nodes_.find(object);
            if (!target && !other_objects_.find(object) && !materials_.find(object)) {
                throw scanner_.error_at(object.position, fmt::format("{} refers to {}, which the file does not have",
                                                                     nodes_[frame].label, in_quotes(object.name)));
            }
            if (!target) warn_of_reference(object);
            nodes_[frame].children[slot] = target.value_or(no_node);
        }
        for (SceneNode& node : nodes_) std::erase(node.children, no_node);
    }

    void resolve_material_references() {
        Directory<bool> reported;
        for (MeshObject& mesh : meshes_) {
            for (auto& [object, material] : mesh.materials) {
                if (!material) material = materials_.find(object);
                if (material || reported.find(object)) continue;
                reported.add(object, true);
                warnings_.push_back({&rules::x_unknown_material,
                                     fmt::format("the file has no Material {}", in_quotes(object.name)),
                                     scanner_.locate(object.position)});
            }
        }
    }

    void warn_of_unread_data(const MeshObject& mesh) {
        const auto count = std::ranges::count_if(mesh.face_sizes, [](std::uint32_t size) { return size < 3; });
        if (count > 0) {
            warn_of_ignored(mesh.object, fmt::format("{} has {} of fewer than 3 corners, left out of its triangles",
                                                     mesh.object.label(), counted(count, "face")));
        }
        if (mesh.reference) warn_of_reference(*mesh.reference);
    }

    void warn_of_reference(const Object& reference) {
        warn_of_ignored(reference, fmt::format("the reference to {} is not followed: only those to frames, meshes and "
                                               "materials are",
                                               in_quotes(reference.name)));
    }

    void warn_of_ignored(const Object& object, std::string message) {
        warnings_.push_back({&rules::mesh_ignored_data, std::move(message), scanner_.locate(object.position)});
    }

    Scanner& scanner_;
    ExpansionLimit& limit_;
    Findings& warnings_;
    std::vector<SceneNode> nodes_;
    std::vector<std::size_t> mesh_of_node_;
    std::deque<MeshObject> meshes_;
    std::vector<FrameReference> references_;
    Directory<std::size_t> frame_nodes_;
    Directory<std::size_t> mesh_nodes_;
    Directory<Material> materials_;
    Directory<bool> other_objects_;
};

}  // namespace
}  // namespace x

std::unique_ptr<MeshStream> read_x(const InputFile& file, const ReadOptions&, Findings& warnings) {
    ExpansionLimit limit{file.location(), file.size()};
    const auto scanner = x::open_scanner(file, limit);
    Scene scene = x::SceneReader{*scanner, limit, warnings}.to_scene(file.location());
    return merge_scene(std::move(scene), limit, file.location(), warnings);
}

}  // namespace vbproc
