#include "random_call.h"

#include <limits>
#include <random>

#include "core/bytes.h"

namespace vbproc::test {
namespace {

/// The standard's distributions differ between libraries; its engines do not.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    std::uint32_t bits() { return static_cast<std::uint32_t>(engine_()); }
    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(bits() % count); }
    bool one_in(std::uint32_t count) { return below(count) == 0; }
    float between(float low, float high) { return low + (high - low) * static_cast<float>(below(1 << 20)) / (1 << 20); }
    Vec3 vector(float size) { return {between(-size, size), between(-size, size), between(-size, size)}; }
    Color color() { return {between(0, 1), between(0, 1), between(0, 1), between(0, 1)}; }
    Material material() { return {color(), color(), color(), color(), between(0, 40)}; }
    Matrix placement(bool rigid = false) {
        const Matrix turned = rotation(Axis::y, between(0, 360));
        const Matrix scaled = scaling({between(0.5F, 2), between(0.5F, 2), between(0.5F, 2)});
        return (rigid ? turned : turned * scaled) * translation(vector(1));
    }

private:
    std::mt19937 engine_;
};

VertexLayout random_layout(Dice& dice) {
    const std::uint32_t betas = dice.one_in(2) ? 0 : dice.below(5) + 1;
    Fvf fvf{Fvf::xyzb(betas)};
    if (betas != 0 && dice.one_in(2)) fvf = fvf.with(Fvf::lastbeta_ubyte4);
    if (!dice.one_in(5)) fvf = fvf.with(Fvf::normal);
    if (dice.one_in(15)) fvf = Fvf{Fvf::xyzrhw};
    for (const std::uint32_t flag : {Fvf::psize, Fvf::diffuse, Fvf::specular})
        fvf = fvf.with(dice.one_in(2) ? flag : 0);
    for (std::uint32_t sets = dice.below(dice.one_in(6) ? 9 : 3); sets > 0; --sets) {
        fvf = fvf.with_texcoord_set(dice.below(4) + 1);
    }
    VertexLayout layout{fvf};
    if (dice.one_in(3)) layout.append(DeclType::float3, DeclUsage::position, 1);
    if (dice.one_in(3)) layout.append(DeclType::float3, DeclUsage::normal, 1);
    if (dice.one_in(4)) layout.stride += dice.below(dice.one_in(4) ? 400 : 8);
    return layout;
}

float random_value(Dice& dice, Values values) {
    using Limits = std::numeric_limits<float>;
    static constexpr std::array extremes{
        0.0F,   -0.0F,  Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN(), 1e-42F,
        1e-25F, -1e25F, Limits::max()};
    return values == Values::extreme && dice.one_in(12) ? extremes[dice.below(extremes.size())] : dice.between(-2, 2);
}

Mesh random_mesh(Dice& dice, std::size_t vertex_count, Values values) {
    Mesh mesh{.info = {.layout = random_layout(dice)}};
    const VertexLayout& layout = mesh.info.layout;
    mesh.vertices.resize(vertex_count * layout.stride, std::byte{0xa5});
    for (std::size_t start = 0; start < mesh.vertices.size(); start += layout.stride) {
        for (const VertexElement& element : layout.elements) {
            std::byte* const at = &mesh.vertices[start + element.offset];
            if (element.usage == DeclUsage::color || element.usage == DeclUsage::blendindices) {
                store_as(at, dice.bits() & (element.usage == DeclUsage::color ? ~0U : 0x87030507U));
                continue;
            }
            for (std::size_t i = 0; i < component_count(element.type); ++i)
                store_as(at + 4 * i, random_value(dice, values));
        }
    }
    for (std::uint32_t first = 0; first + 3 <= vertex_count; first += 3) {
        if (first == 0 || dice.one_in(12))
            mesh.info.subsets.push_back({.first_index = first, .material = dice.material()});
        mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2});
        mesh.info.subsets.back().index_count += 3;
    }
    return mesh;
}

Light random_light(Dice& dice) {
    return {.type = static_cast<LightType>(dice.below(3) + 1),
            .diffuse = dice.color(),
            .specular = dice.one_in(4) ? Color{} : dice.color(),
            .ambient = dice.one_in(2) ? Color{} : dice.color(),
            .position = dice.vector(5),
            .direction = dice.vector(1),
            .range = dice.between(1, 12),
            .falloff = dice.one_in(2) ? 1 : dice.between(0, 4),
            .attenuation0 = dice.between(0, 2),
            .attenuation1 = dice.between(0, 1),
            .attenuation2 = dice.between(0, 1),
            .theta = dice.between(0, 1.5F),
            .phi = dice.between(1.5F, 3),
            .enabled = !dice.one_in(8)};
}

RenderState random_state(Dice& dice) {
    static constexpr std::array blends{VertexBlend::disable,  VertexBlend::disable,  VertexBlend::disable,
                                       VertexBlend::weights0, VertexBlend::weights1, VertexBlend::weights2,
                                       VertexBlend::weights3, VertexBlend::tweening};
    const auto source = [&] { return static_cast<MaterialSource>(dice.below(3)); };
    RenderState state{.view = translation({0, 0, dice.between(2, 20)}),
                      .projection = perspective_fov(Handedness::left, 60, 1.5F, 0.5F, 22),
                      .lighting = !dice.one_in(4),
                      .specular_enabled = dice.one_in(2),
                      .local_viewer = dice.one_in(2),
                      .normalize_normals = dice.one_in(2),
                      .ambient = dice.bits() & 0x3f3f3f3f,
                      .diffuse_source = source(),
                      .specular_source = source(),
                      .ambient_source = source(),
                      .emissive_source = source(),
                      .clipping = !dice.one_in(4),
                      .clip_plane_mask = dice.one_in(3) ? dice.below(64) : 0,
                      .vertex_blend = blends[dice.below(blends.size())],
                      .indexed_blend = dice.one_in(2),
                      .tween_factor = dice.between(0, 1),
                      .fog = {.vertex_mode = static_cast<FogMode>(dice.one_in(2) ? 0 : dice.below(4)),
                              .range_based = dice.one_in(2),
                              .end = 20,
                              .density = 0.1F},
                      .point = {.scale_enabled = dice.one_in(2), .scale_c = 100}};
    const bool rigid = dice.one_in(2);
    for (int i = 0; i < 8; ++i) state.worlds.push_back(dice.placement(rigid));
    if (dice.one_in(6)) state.worlds[0].rows[0][3] = 0.1F;
    if (dice.one_in(2)) state.material = dice.material();
    for (std::uint32_t count = dice.below(5); count > 0; --count) state.lights.push_back(random_light(dice));
    for (Vec4& plane : state.clip_planes) plane = {dice.between(-1, 1), dice.between(-1, 1), dice.between(-1, 1), 2};
    for (std::uint32_t count = dice.below(dice.one_in(6) ? 9 : 3); count > 0; --count) {
        state.texture_matrices[state.stages.size()] = dice.placement();
        const std::uint32_t texgen = dice.one_in(2) ? 0 : dice.below(5);
        state.stages.push_back({.texcoord_index = texgen << 16 | dice.below(3),
                                .transform_flags = dice.one_in(2) ? 0 : dice.below(5),
                                .has_texture = !dice.one_in(8)});
    }
    return state;
}

}  // namespace

RandomCall random_call(std::uint32_t seed, std::size_t vertex_count, Values values) {
    Dice dice(seed);
    RandomCall call{.state = random_state(dice)};
    call.mesh = random_mesh(dice, vertex_count, values);
    if (dice.one_in(2))
        call.state.call.dest_fvf = plan_output(call.mesh.info.layout, call.state).required.with(Fvf::psize);
    return call;
}

Mesh processed(const Mesh& source, const RenderState& state, const Mesh* earlier) {
    const auto source_stream = stream_of(source);
    const auto earlier_stream = earlier ? stream_of(*earlier) : nullptr;
    return load(*open_processed(*source_stream, state, earlier_stream.get()));
}

}  // namespace vbproc::test
