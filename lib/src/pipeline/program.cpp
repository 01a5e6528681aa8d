#include "pipeline/program.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/trigonometry.h"
#include "core/wide_math.h"
#include "pipeline/causes.h"

namespace vbproc {
namespace {

std::optional<std::uint32_t> offset_of(const VertexLayout& layout, DeclUsage usage, std::uint32_t index = 0) {
    const VertexElement* element = layout.find(usage, index);
    return element ? std::optional{element->offset} : std::nullopt;
}

Vec3 first_three(const Vec4& v) {
    return {v[0], v[1], v[2]};
}

BoneMatrices bone_matrices(const WideMatrix& wide) {
    const Matrix matrix = narrow(wide);
    const Matrix for_normals = normal_matrix_of(wide);
    BoneMatrices bone{};
    for (std::size_t row = 0; row < 4; ++row) {
        std::copy_n(matrix.rows[row].begin(), 3, &bone.values[3 * row]);
        if (row < 3) std::copy_n(for_normals.rows[row].begin(), 3, &bone.values[BoneMatrices::normal_start + 3 * row]);
        bone.values[BoneMatrices::w_start + row] = matrix.rows[row][3];
    }
    return bone;
}

/// The first `count` world matrices, each followed by `then`.
std::vector<BoneMatrices> bone_table(const RenderState& state, std::size_t count, const Matrix& then) {
    std::vector<BoneMatrices> table(count, bone_matrices(multiply(widen(Matrix{}), widen(then))));
    for (std::size_t i = 0; i < std::min(count, state.worlds.size()); ++i) {
        table[i] = bone_matrices(multiply(widen(state.worlds[i]), widen(then)));
    }
    return table;
}

BoneShape shape_of(const BoneMatrices& bone) {
    const std::span values{bone.values};
    if (!std::ranges::equal(values.subspan(BoneMatrices::w_start, 4), Vec4{0, 0, 0, 1})) return BoneShape::projective;
    // A rotation that was rounded to floats differs from its inverse transpose by a few units in the last place.
    const auto alike = [](float a, float b) { return std::abs(a - b) < 1e-6F; };
    const bool rigid = std::ranges::equal(values.first(9), values.subspan(BoneMatrices::normal_start, 9), alike);
    return rigid ? BoneShape::rigid : BoneShape::affine;
}

Blending compile_blending(const VertexLayout& source, const RenderState& state) {
    const VertexElement* weights = source.find(DeclUsage::blendweight);
    Blending blending;
    if (state.vertex_blend == VertexBlend::weights0) {
        blending.terms = 1;
    } else if (weights && state.vertex_blend >= VertexBlend::weights1 && state.vertex_blend <= VertexBlend::weights3) {
        blending.terms = static_cast<std::uint32_t>(state.vertex_blend) + 1;
        blending.weights_offset = weights->offset;
        blending.weights_read = std::min(blending.terms - 1, component_count(weights->type));
    } else {
        return blending;
    }
    if (state.indexed_blend) blending.indices_offset = offset_of(source, DeclUsage::blendindices);
    const std::size_t reachable = blending.indices_offset ? max_world_matrices : blending.terms;
    blending.to_world = bone_table(state, reachable, Matrix{});
    blending.to_camera = bone_table(state, reachable, state.view);
    for (std::size_t i = 0; i < reachable; ++i) {
        blending.shape = std::max({blending.shape, shape_of(blending.to_world[i]), shape_of(blending.to_camera[i])});
    }
    return blending;
}

void compile_transforms(const RenderState& state, Program& program) {
    const Space start = program.tweening ? Space::object : Space::source;
    const WideMatrix world_view = multiply(widen(state.world()), widen(state.view));
    const Transform to_clip = program.blending.terms != 0
                                  ? Transform{Space::camera, state.projection}
                                  : Transform{start, narrow(multiply(world_view, widen(state.projection)))};
    program.transforms = {Transform{}, Transform{start, state.world()}, Transform{start, narrow(world_view)}, to_clip};
    program.normal_matrix = normal_matrix_of(world_view);
}

ScreenMapping screen_mapping(const Viewport& viewport) {
    const auto x = static_cast<float>(viewport.x);
    const auto y = static_cast<float>(viewport.y);
    const auto width = static_cast<float>(viewport.width);
    const auto height = static_cast<float>(viewport.height);
    const float max_z = viewport.max_z <= viewport.min_z ? viewport.min_z + 0.001F : viewport.max_z;
    return {.scale = {width / 2, -height / 2, max_z - viewport.min_z},
            .offset = {x + width / 2, y + height / 2, viewport.min_z},
            .low = {x, y, viewport.min_z},
            .high = {x + width, y + height, max_z}};
}

CameraLight camera_light(const RenderState& state, std::size_t index) {
    const auto cos_of_half = [](float radians) {
        return static_cast<float>(sin_cos_degrees(radians * (90 / std::numbers::pi)).cosine);
    };
    Light light = state.lights[index];
    light.position = first_three(Vec4{light.position[0], light.position[1], light.position[2], 1} * state.view);
    light.direction =
        unit(first_three(Vec4{light.direction[0], light.direction[1], light.direction[2], 0} * state.view));
    return {.index = index,
            .light = light,
            .backward = {0 - light.direction[0], 0 - light.direction[1], 0 - light.direction[2]},
            .cos_inner = cos_of_half(light.theta),
            .cos_outer = cos_of_half(light.phi),
            .adds_ambient = light.type != LightType::directional && first_three(light.ambient) != Vec3{},
            .adds_specular = state.specular_enabled && first_three(light.specular) != Vec3{}};
}

Lighting compile_lighting(const SourceOffsets& source, const RenderState& state) {
    Lighting lighting{
        .ambient = first_three(unpack_color(state.ambient)),
        .specular = state.specular_enabled,
        .sources = {state.diffuse_source, state.ambient_source, state.specular_source, state.emissive_source},
        .materials = {state.material.value_or(white_material)}};
    for (MaterialSource& from : lighting.sources) {
        const bool present = (from == MaterialSource::color1 && source.colors[0]) ||
                             (from == MaterialSource::color2 && source.colors[1]);
        if (!state.color_vertex || !present) from = MaterialSource::material;
    }
    for (std::size_t index = 0; index < state.lights.size(); ++index) {
        const Light& light = state.lights[index];
        if (!light.active()) continue;
        lighting.lights.push_back(camera_light(state, index));
        lighting.ambient_varies |= lighting.lights.back().adds_ambient;
        if (light.type != LightType::directional) continue;
        for (std::size_t channel = 0; channel < 3; ++channel) lighting.ambient[channel] += light.ambient[channel];
    }
    return lighting;
}

/// Neighbours join up to 16 bytes, which is one load and one store.
void add_copy(std::vector<Copy>& copies, const Copy& copy) {
    if (!copies.empty()) {
        Copy& last = copies.back();
        const bool follows = last.from ? copy.from == *last.from + last.bytes : !copy.from;
        if (follows && last.to + last.bytes == copy.to && last.bytes + copy.bytes <= sizeof(Vec4)) {
            last.bytes += copy.bytes;
            return;
        }
    }
    copies.push_back(copy);
}

/// Decides for each element after the position whether it is generated, copied, zeroed or kept.
void compile_destination(const VertexLayout& source, const RenderState& state, const OutputPlan& plan, Fvf fvf,
                         Program& program) {
    const VertexLayout dest{fvf};
    program.dest.stride = dest.stride;
    if (plan.point_scale) program.dest.psize = offset_of(dest, DeclUsage::psize);
    if (plan.diffuse == ColorOrigin::lit) program.dest.diffuse = offset_of(dest, DeclUsage::color, 0);
    if (plan.specular == ColorOrigin::lit || plan.fog) program.dest.specular = offset_of(dest, DeclUsage::color, 1);

    for (const VertexElement& element : std::span{dest.elements}.subspan(1)) {
        const std::uint32_t at = element.offset;
        if (at == program.dest.psize || at == program.dest.diffuse || at == program.dest.specular) continue;
        const bool is_set = element.usage == DeclUsage::texcoord;
        const PlannedSet* set =
            is_set && element.usage_index < plan.sets.size() ? &plan.sets[element.usage_index] : nullptr;
        const VertexElement* input = is_set ? nullptr : source.find(element.usage, element.usage_index);
        if (set) input = find_input_set(source, set->input_set);

        if (set && set->generated()) {
            program.generated_sets.push_back({.number = element.usage_index,
                                              .plan = *set,
                                              .input_offset = input ? input->offset : 0,
                                              .input_size = input ? component_count(input->type) : 0,
                                              .dest_offset = at,
                                              .matrix = state.texture_matrices.at(set->stage.value())});
        } else if (plan.copying) {
            add_copy(program.copies,
                     {input ? std::optional{input->offset} : std::nullopt, at, byte_size(element.type)});
        }
    }
}

}  // namespace

Program compile(const VertexLayout& source, const RenderState& state, const OutputPlan& plan, Fvf dest) {
    Program program{
        .source = {.stride = source.stride,
                   .position = source.position()->offset,
                   .normal = offset_of(source, DeclUsage::normal),
                   .psize = offset_of(source, DeclUsage::psize),
                   .colors = {offset_of(source, DeclUsage::color, 0), offset_of(source, DeclUsage::color, 1)}},
        .pretransformed = plan.pretransformed,
        .normalize_normals = state.normalize_normals,
        .local_viewer = state.local_viewer,
        .clipping = state.clipping,
        .screen = screen_mapping(state.viewport),
        .point = state.point,
        .viewport_height = static_cast<float>(state.viewport.height)};
    compile_destination(source, state, plan, dest, program);
    if (plan.pretransformed) return program;

    if (state.vertex_blend == VertexBlend::tweening) {
        program.tweening = {state.tween_factor, offset_of(source, DeclUsage::position, 1),
                            offset_of(source, DeclUsage::normal, 1)};
    }
    program.blending = compile_blending(source, state);
    compile_transforms(state, program);
    for (std::size_t plane = 0; plane < max_clip_planes; ++plane) {
        if (!state.clipping || (state.clip_plane_mask >> plane & 1) == 0) continue;
        program.user_planes.push_back({state.clip_planes[plane], static_cast<ClipCode>(clip_bits::plane0 << plane)});
    }
    if (plan.diffuse == ColorOrigin::lit) program.lighting = compile_lighting(program.source, state);
    if (plan.fog) program.fog = state.fog;
    return program;
}

void use_subset_materials(Lighting& lighting, std::span<const Subset> subsets, std::vector<MaterialRun> runs) {
    const Material fallback = lighting.materials.back();
    lighting.materials.clear();
    for (const Subset& subset : subsets) lighting.materials.push_back(subset.material.value_or(fallback));
    lighting.materials.push_back(fallback);

    const auto fallback_number = static_cast<std::uint32_t>(subsets.size());
    for (MaterialRun& run : runs) run.subset = std::min(run.subset, fallback_number);
    if (!std::ranges::is_sorted(runs, {}, &MaterialRun::first_vertex))
        throw Error{"the material runs are out of order"};
    lighting.runs = std::move(runs);
}

}  // namespace vbproc
