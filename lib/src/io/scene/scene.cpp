#include "io/scene/scene.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/fvf_order.h"
#include "core/rules/model_files.h"
#include "core/rules/scenes.h"
#include "core/words.h"
#include "io/geometry/spatial.h"
#include "io/geometry/vertex_limit.h"
#include "io/scene/scene_stream.h"
#include "io/scene/skin.h"

namespace vbproc {
namespace {

/// A type that loses nothing of the parts' types `a` and `b`, and that `convert_vertices` can write.
DeclType merged_type(const VertexElement& a, const VertexElement& b) {
    if (a.usage == DeclUsage::color) return DeclType::d3dcolor;
    if (a.usage == DeclUsage::blendindices) return DeclType::ubyte4;
    const std::uint32_t components = std::max(component_count(a.type), component_count(b.type));
    if (a.usage == DeclUsage::position || a.usage == DeclUsage::normal) return DeclType::float3;
    if (is_spatial(a.usage)) return float_type(std::max(components, 3U));
    return a.type == b.type ? a.type : float_type(components);
}

/// Drops the parts with no vertices, and those of shapes that are not placed.
void keep_what_shows(Scene& scene) {
    std::vector<bool> placed(scene.shapes.size());
    for (const Placement& placement : scene.placements) placed[placement.shape] = true;
    for (std::size_t shape = 0; shape < placed.size(); ++shape) {
        std::erase_if(scene.shapes[shape], [&](const Part& part) { return !placed[shape] || part.vertex_count == 0; });
    }
}

/// In the order of an FVF, so that the mesh has one where it can.
VertexLayout merged_layout(std::span<const Shape> shapes) {
    std::map<FvfRank, VertexElement> elements;
    for (const Shape& shape : shapes) {
        for (const Part& part : shape) {
            for (const Column& column : part.columns) {
                VertexElement& element = elements.try_emplace(fvf_rank(column.element), column.element).first->second;
                element.type = merged_type(element, column.element);
            }
        }
    }
    VertexLayout layout;
    for (const auto& [order, element] : elements) layout.append(element.type, element.usage, element.usage_index);
    return layout;
}

double named_record_bytes(const std::string& name) {
    return ExpansionLimit::record_bytes + static_cast<double>(name.size());
}

/// Adds up the size of the merged mesh before any of it is made.
void require_room_to_merge(const Scene& scene, std::uint32_t stride, const ExpansionLimit& limit) {
    std::vector<double> shape_bytes;
    for (const Shape& shape : scene.shapes) {
        double& bytes = shape_bytes.emplace_back();
        for (const Part& part : shape) {
            bytes += static_cast<double>(part.vertex_count * stride + part.indices.size() * sizeof(std::uint32_t));
            if (part.subsets.empty()) bytes += ExpansionLimit::record_bytes;
            for (const Subset& subset : part.subsets) bytes += named_record_bytes(subset.name);
        }
    }
    double total = 0;
    for (const Placement& placement : scene.placements) {
        total += shape_bytes[placement.shape];
        if (placement.skin) {
            for (const Bone& bone : scene.skins[*placement.skin]) total += named_record_bytes(bone.name);
        }
        limit.require(total, "the instances of meshes");
    }
}

Matrix affine_part(const WideMatrix& transform) {
    Matrix matrix = narrow(transform);
    for (std::size_t row = 0; row < 4; ++row) matrix.rows[row][3] = row == 3 ? 1 : 0;
    return matrix;
}

bool mirrors(const WideMatrix& m) {
    const auto axis = [&](std::size_t row) { return WideVec3{m[row][0], m[row][1], m[row][2]}; };
    return dot(axis(0), cross(axis(1), axis(2))) < 0;
}

/// The vertices have been through `transform`, so each offset matrix has to undo it first.
std::vector<std::uint8_t> place_skin(const Skin& skin, const Matrix& transform, std::vector<Bone>& bones,
                                     const Location& model) {
    if (skin.empty()) return {};
    const Matrix undo = inverse(transform).value_or(Matrix{});
    std::vector<std::uint8_t> numbers;
    for (const Bone& bone : skin) numbers.push_back(intern_bone(bones, {bone.name, undo * bone.offset}, model));
    return numbers;
}

/// Also gives `info` its subsets and bones.
std::vector<Instance> lay_out_instances(const Scene& scene, MeshInfo& info, const Location& model) {
    std::vector<Instance> instances;
    Instance next;
    for (const Placement& placement : scene.placements) {
        next.transform = affine_part(placement.transform);
        next.reverse_winding = scene.mirroring_reverses_winding && mirrors(placement.transform);
        next.bone_numbers.clear();
        if (placement.skin) {
            next.bone_numbers = place_skin(scene.skins[*placement.skin], next.transform, info.bones, model);
        }
        for (const Part& part : scene.shapes[placement.shape]) {
            next.part = &part;
            instances.push_back(next);
            for (const Subset& subset : part.subsets) info.subsets.emplace_back(subset).first_index += next.first_index;
            next.first_vertex += part.vertex_count;
            next.first_index += part.indices.size();
        }
    }
    if (next.first_vertex == 0) throw Error{"the model has no vertices", model};
    if (next.first_vertex > max_vertices) throw too_many_vertices(model);
    return instances;
}

void warn_of_missing_elements(std::span<const Instance> instances, const VertexLayout& layout, const Location& model,
                              Findings& warnings) {
    for (const VertexElement& element : layout.elements) {
        // It goes missing with the weights, which have their warning.
        if (element.usage == DeclUsage::blendindices) continue;
        const auto lacking = std::ranges::count_if(instances, [&](const Instance& one) {
            return one.part->find(element.usage, element.usage_index) == nullptr;
        });
        if (lacking == 0) continue;
        const bool white = element.usage == DeclUsage::color && element.usage_index == 0;
        warnings.push_back({&rules::mesh_partial_element,
                            fmt::format("{} is missing from {} of the model's {} meshes, and is {} there",
                                        element_name(element), lacking, instances.size(), white ? "white" : "zero"),
                            model});
    }
}

void warn_of_changed_weights(std::span<const Instance> instances, const Location& model, Findings& warnings) {
    std::size_t trimmed = 0;
    std::size_t unweighted = 0;
    for (const Instance& instance : instances) {
        trimmed += instance.part->trimmed_vertices;
        unweighted += instance.part->unweighted_vertices;
    }
    if (trimmed > 0) {
        warnings.push_back({&rules::skin_weights_dropped,
                            fmt::format("weights were dropped from {}: only the four largest positive ones are kept",
                                        counted(trimmed, "vertex", "vertices")),
                            model});
    }
    if (unweighted > 0) {
        warnings.push_back({&rules::skin_unweighted_vertices,
                            fmt::format("{} no weight, and will follow the skin's first bone",
                                        counted(unweighted, "vertex has", "vertices have")),
                            model});
    }
}

}  // namespace

std::unique_ptr<MeshStream> merge_scene(Scene scene, const ExpansionLimit& limit, const Location& model,
                                        Findings& warnings) {
    keep_what_shows(scene);
    MeshInfo info{.layout = merged_layout(scene.shapes)};
    require_room_to_merge(scene, info.layout.stride, limit);
    std::vector<Instance> instances = lay_out_instances(scene, info, model);
    warn_of_missing_elements(instances, info.layout, model, warnings);
    warn_of_changed_weights(instances, model, warnings);
    return stream_of_instances(std::move(info), std::move(scene.shapes), std::move(instances));
}

}  // namespace vbproc
