#include "io/gltf/primitives.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <utility>

#include "core/rules/model_files.h"
#include "core/topology.h"
#include "core/words.h"
#include "io/gltf/accessor.h"
#include "io/scene/skin.h"

namespace vbproc::gltf {
namespace {

/// By glTF's mode. A line loop has no triangles, and nothing else matters here.
constexpr std::array topology_of_mode{Topology::point_list,  Topology::line_list,     Topology::line_strip,
                                      Topology::line_strip,  Topology::triangle_list, Topology::triangle_strip,
                                      Topology::triangle_fan};

Material to_material(const tinygltf::Material& source) {
    Material material;
    const std::vector<double>& base = source.pbrMetallicRoughness.baseColorFactor;
    for (std::size_t i = 0; i < 4; ++i) material.diffuse[i] = static_cast<float>(base[i]);
    const auto glossy = source.extensions.find("KHR_materials_pbrSpecularGlossiness");
    if (glossy != source.extensions.end() && glossy->second.Has("diffuseFactor")) {
        const tinygltf::Value& factor = glossy->second.Get("diffuseFactor");
        for (int i = 0; i < 4; ++i) material.diffuse[i] = static_cast<float>(factor.Get(i).GetNumberAsDouble());
    }
    material.ambient = material.diffuse;
    // With a texture the factor is usually white, and only says how strong the few glowing texels are.
    if (source.emissiveTexture.index < 0) {
        for (std::size_t i = 0; i < 3; ++i) material.emissive[i] = static_cast<float>(source.emissiveFactor[i]);
    }
    return material;
}

class MeshConverter {
public:
    MeshConverter(const Document& document, std::size_t index, ExpansionLimit& limit, Findings& warnings)
        : document_(document), index_(index), limit_(limit), warnings_(warnings) {}

    MeshShape convert() && {
        for (const tinygltf::Primitive& primitive : document_.model.meshes[index_].primitives) {
            if (!primitive.attributes.contains("POSITION")) {
                warn_of_ignored("a primitive with no POSITION, which is skipped");
                continue;
            }
            if (!attributes_ || *attributes_ != primitive.attributes) {
                attributes_ = &primitive.attributes;
                read_attributes(result_.shape.emplace_back());
            }
            add_triangles(primitive, result_.shape.back());
        }
        for (Part& part : result_.shape) split_shared_vertices(part, {}, limit_);
        return std::move(result_);
    }

private:
    Error error(std::string_view complaint) const { return document_.outline.error_in("meshes", index_, complaint); }

    void warn_of_ignored(std::string_view what) {
        warnings_.push_back({&rules::mesh_ignored_data, fmt::format("meshes[{}] has {}", index_, what),
                             document_.outline.locate("meshes", index_)});
    }

    std::optional<Accessor> attribute(const std::string& name, std::uint32_t least, std::uint32_t most,
                                      const Part& part) const {
        const auto found = attributes_->find(name);
        if (found == attributes_->end()) return std::nullopt;
        Accessor accessor{document_, static_cast<std::size_t>(found->second), name, least, most, limit_};
        if (accessor.count() != part.vertex_count) {
            throw accessor.error(fmt::format("has {} for {}, but POSITION has {}", counted(accessor.count(), "item"),
                                             name, part.vertex_count));
        }
        return accessor;
    }

    void read_attributes(Part& part) {
        const tinygltf::Accessor& positions = document_.model.accessors[attributes_->at("POSITION")];
        part.vertex_count = positions.count;
        if (positions.bufferView < 0 && !positions.sparse.isSparse) {
            warn_of_ignored("positions with no data, which are all zero: Draco compression is not read");
        }
        const auto add_floats = [&](const std::string& name, std::uint32_t size, DeclUsage usage, std::uint32_t set) {
            if (const auto values = attribute(name, size, size, part)) part.add(values->float_column(usage, set));
        };
        add_floats("POSITION", 3, DeclUsage::position, 0);
        add_floats("NORMAL", 3, DeclUsage::normal, 0);
        if (const auto colors = attribute("COLOR_0", 3, 4, part)) part.add(colors->color_column());
        constexpr std::string_view texcoord = "TEXCOORD_";
        for (const auto& [name, accessor] : *attributes_) {
            const auto set = name.starts_with(texcoord) ? parse_dword(name.substr(texcoord.size())) : std::nullopt;
            if (!set) continue;
            if (*set >= max_texcoord_sets) {
                throw error(
                    fmt::format("has {}, and the limit is {} texcoord sets", in_quotes(name), max_texcoord_sets));
            }
            add_floats(name, 2, DeclUsage::texcoord, *set);
        }
        read_weights(part);
    }

    void read_weights(Part& part) {
        std::optional<WeightCollector> collector;
        for (std::size_t set = 0;; ++set) {
            const auto joints = attribute(fmt::format("JOINTS_{}", set), 4, 4, part);
            const auto weights = attribute(fmt::format("WEIGHTS_{}", set), 4, 4, part);
            if (!joints && !weights) break;
            if (!joints || !weights) throw error(fmt::format("has only one of JOINTS_{0} and WEIGHTS_{0}", set));
            limit_.spend(static_cast<double>(part.vertex_count * WeightCollector::bytes_per_vertex), "the weights");
            if (!collector) collector.emplace(part.vertex_count);
            collect_weights(*joints, *weights, *collector);
        }
        if (collector) std::move(*collector).move_into(part);
    }

    void collect_weights(const Accessor& joints, const Accessor& weights, WeightCollector& collector) {
        for (std::size_t i = 0; i < 4 * joints.count(); ++i) {
            const float weight = weights.fraction(i / 4, i % 4);
            if (weight == 0) continue;
            const float joint = joints.value(i / 4, i % 4);
            if (!(joint >= 0 && joint < max_world_matrices)) {
                throw joints.error(fmt::format("names joint {}, and the limit is {} bones", joint, max_world_matrices));
            }
            const auto bone = static_cast<std::uint8_t>(joint);
            result_.joints_needed = std::max<std::size_t>(result_.joints_needed, bone + 1);
            collector.add(i / 4, bone, weight);
        }
    }

    Buffer<std::uint32_t> read_corners(const tinygltf::Primitive& primitive, std::size_t vertex_count) const {
        // The schema passes "indices" as "extras".
        if (primitive.extras.IsInt()) {
            const auto accessor = static_cast<std::size_t>(primitive.extras.GetNumberAsInt());
            return Accessor{document_, accessor, "indices", 1, 1, limit_}.indices(vertex_count);
        }
        limit_.spend(static_cast<double>(vertex_count * sizeof(std::uint32_t)), "the triangles");
        Buffer<std::uint32_t> corners(vertex_count);
        std::ranges::iota(corners, 0U);
        return corners;
    }

    void add_triangles(const tinygltf::Primitive& primitive, Part& part) {
        const auto mode = static_cast<std::uint32_t>(primitive.mode);
        if (mode >= topology_of_mode.size()) throw error(fmt::format("has mode {}, and glTF's are 0 to 6", mode));
        const Topology topology = topology_of_mode[mode];
        if (topology == Topology::point_list) return;
        if (topology < Topology::triangle_list) return warn_of_ignored("lines, of which only the vertices are kept");

        Buffer<std::uint32_t> corners = read_corners(primitive, part.vertex_count);
        const std::size_t triangles = triangle_count(topology, corners.size());
        const std::size_t spare = corners.size() - corner_count(topology, triangles);
        if (spare > 0) warn_of_ignored(counted(spare, "corner") + " left over after a primitive's last triangle");
        if (triangles == 0) return;

        part.subsets.push_back(subset_for(primitive, part.indices.size(), 3 * triangles));
        if (topology == Topology::triangle_list && spare == 0 && part.indices.empty()) {
            part.indices = std::move(corners);
            return;
        }
        limit_.spend(static_cast<double>(3 * triangles * sizeof(std::uint32_t)), "the triangles");
        const auto vertex_at = [&](std::size_t corner) { return corners[corner]; };
        append_triangles(topology, corners.size(), vertex_at, part.indices);
    }

    Subset subset_for(const tinygltf::Primitive& primitive, std::size_t first_index, std::size_t index_count) const {
        Subset subset{document_.model.meshes[index_].name, first_index, index_count};
        if (primitive.material >= 0) {
            const tinygltf::Material& material = document_.model.materials[primitive.material];
            subset.name = material.name;
            subset.material = to_material(material);
        }
        limit_.spend(static_cast<double>(subset.name.size()), "the names of subsets");
        return subset;
    }

    const Document& document_;
    std::size_t index_;
    ExpansionLimit& limit_;
    Findings& warnings_;
    const std::map<std::string, int>* attributes_ = nullptr;  ///< Those of the last part.
    MeshShape result_;
};

}  // namespace

MeshShape read_mesh(const Document& document, std::size_t index, ExpansionLimit& limit, Findings& warnings) {
    return MeshConverter{document, index, limit, warnings}.convert();
}

}  // namespace vbproc::gltf
