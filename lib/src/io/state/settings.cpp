#include "io/state/settings.h"

#include <algorithm>
#include <array>
#include <bit>
#include <type_traits>
#include <utility>

namespace vbproc {
namespace {

using Kind = SettingKind;
using MaybeValue = std::optional<SettingValue>;

static_assert(static_cast<Kind>(DwordKind::named) == Kind::named);

// Where the owner of a field lies in a state.
constexpr auto the_viewport = [](auto& state, std::size_t) { return &state.viewport; };
constexpr auto the_material = [](auto& state, std::size_t) { return &*state.material; };
constexpr auto the_light = [](auto& state, std::size_t item) { return &state.lights[item]; };
constexpr auto the_stage = [](auto& state, std::size_t item) { return &state.stages[item]; };
constexpr auto the_call = [](auto& state, std::size_t) { return &state.call; };
constexpr auto the_state = [](auto& state, std::size_t) { return &state; };

template <class T>
MaybeValue as_setting_value(const T& value) {
    if constexpr (std::is_scalar_v<T>) {
        return to_dword(value);
    } else if constexpr (std::is_same_v<T, std::optional<Fvf>>) {
        return value ? MaybeValue{value->code()} : std::nullopt;
    } else {
        return value;
    }
}

template <class T>
void assign_setting_value(T& place, const SettingValue& value) {
    if constexpr (std::is_scalar_v<T>) {
        place = from_dword<T>(std::get<std::uint32_t>(value));
    } else if constexpr (requires { place.has_value(); }) {
        place.emplace(std::get<std::uint32_t>(value));
    } else {
        place = std::get<T>(value);
    }
}

template <class Place, class Member>
Setting field(Place owner, Member member, const char* name, Kind kind, std::string_view summary,
              const ValueNames* names = nullptr) {
    return {name,
            kind,
            summary,
            [=](const RenderState& state, std::size_t item) { return as_setting_value(owner(state, item)->*member); },
            [=](RenderState& state, std::size_t item, const SettingValue& value) {
                assign_setting_value(owner(state, item)->*member, value);
            },
            names};
}

template <class Place, class Owner>
std::vector<Setting> device_fields(Place owner, std::span<const DeviceState<Owner>> table) {
    std::vector<Setting> fields;
    fields.reserve(table.size() + 1);
    for (const DeviceState<Owner>& row : table) {
        fields.push_back({std::string(row.name), static_cast<Kind>(row.kind), row.summary,
                          [owner, &row](const RenderState& state, std::size_t item) -> MaybeValue {
                              return row.get ? row.get(*owner(state, item)) : std::nullopt;
                          },
                          [owner, &row](RenderState& state, std::size_t item, const SettingValue& value) {
                              row.apply(*owner(state, item), std::get<std::uint32_t>(value));
                          },
                          row.names, row.number});
    }
    return fields;
}

Setting group_of(const char* name, std::string_view noun, std::string_view summary, std::vector<Setting> members,
                 std::string_view prefix = {}) {
    return {.name = name,
            .kind = Kind::group,
            .summary = summary,
            .members = std::move(members),
            .noun = noun,
            .prefix = prefix};
}

Setting list_of(const char* name, std::string_view noun, std::size_t limit, std::string_view summary, Setting item) {
    return {.name = name,
            .kind = Kind::list,
            .summary = summary,
            .members = {std::move(item)},
            .noun = noun,
            .limit = limit};
}

/// Makes `group` an item of a vector in the state. Items before it that nothing lists are `gap`.
template <class Item>
Setting item_in(std::vector<Item> RenderState::* items, Item gap, Setting group) {
    group.get = [items](const RenderState& state, std::size_t item) {
        return item < (state.*items).size() ? MaybeValue{0U} : std::nullopt;
    };
    group.set = [items, gap](RenderState& state, std::size_t item, const SettingValue&) {
        if ((state.*items).size() <= item) (state.*items).resize(item + 1, gap);
        (state.*items)[item] = Item{};
    };
    return group;
}

/// By the bits, since a negative zero can show in a dump.
template <class T>
bool has_default_bits(const T& value) {
    using Bits = std::array<std::uint32_t, sizeof(T) / 4>;
    return std::bit_cast<Bits>(value) == std::bit_cast<Bits>(T{});
}

Setting world_matrix(std::uint32_t index) {
    return {.name = index == 0 ? "world" : "world" + std::to_string(index),
            .kind = Kind::matrix,
            .summary = index == 0 ? "from the model to the world" : "a further world matrix, for blending",
            .get =
                [index](const RenderState& state, std::size_t) {
                    return index == 0 || !has_default_bits(state.world(index)) ? MaybeValue{state.world(index)}
                                                                               : std::nullopt;
                },
            .set =
                [index](RenderState& state, std::size_t, const SettingValue& value) {
                    if (state.worlds.size() <= index) state.worlds.resize(index + 1);
                    state.worlds[index] = std::get<Matrix>(value);
                },
            .number = 256 + index};
}

Setting texture_matrix(std::uint32_t stage) {
    return {.name = "texture" + std::to_string(stage),
            .kind = Kind::matrix,
            .summary = "the stage's texture transform, which TEXTURETRANSFORMFLAGS switches on",
            .get =
                [stage](const RenderState& state, std::size_t) {
                    const Matrix& matrix = state.texture_matrices[stage];
                    return has_default_bits(matrix) ? std::nullopt : MaybeValue{matrix};
                },
            .set = [stage](RenderState& state, std::size_t,
                           const SettingValue& value) { state.texture_matrices[stage] = std::get<Matrix>(value); },
            .number = 16 + stage};
}

Setting transform_settings() {
    std::vector<Setting> matrices;
    matrices.reserve(max_world_matrices + 2 + max_stages);
    for (std::uint32_t index = 0; index < max_world_matrices; ++index) matrices.push_back(world_matrix(index));
    matrices.push_back(field(the_state, &RenderState::view, "view", Kind::matrix, "from the world to the camera"));
    matrices.back().number = 2;
    matrices.push_back(
        field(the_state, &RenderState::projection, "projection", Kind::matrix, "from the camera to clip space"));
    matrices.back().number = 3;
    for (std::uint32_t stage = 0; stage < max_stages; ++stage) matrices.push_back(texture_matrix(stage));
    return group_of("transforms", "transform", "row-major matrices for row vectors, as D3DMATRIX", std::move(matrices),
                    "D3DTS_");
}

Setting viewport_settings() {
    return group_of("viewport", "viewport field", "D3DVIEWPORT9",
                    {field(the_viewport, &Viewport::x, "x", Kind::whole, "the left edge, in pixels"),
                     field(the_viewport, &Viewport::y, "y", Kind::whole, "the top edge, in pixels"),
                     field(the_viewport, &Viewport::width, "width", Kind::whole, "in pixels"),
                     field(the_viewport, &Viewport::height, "height", Kind::whole, "in pixels"),
                     field(the_viewport, &Viewport::min_z, "min_z", Kind::real, "the depth of the near plane"),
                     field(the_viewport, &Viewport::max_z, "max_z", Kind::real, "the depth of the far plane")});
}

Setting material_settings() {
    Setting group = group_of(
        "material", "material field", "D3DMATERIAL9; with none, the mesh's own materials are used",
        {field(the_material, &Material::diffuse, "diffuse", Kind::color, "reflects diffuse light, and gives the alpha"),
         field(the_material, &Material::ambient, "ambient", Kind::color, "reflects ambient light"),
         field(the_material, &Material::specular, "specular", Kind::color, "reflects highlights"),
         field(the_material, &Material::emissive, "emissive", Kind::color, "shows with no light"),
         field(the_material, &Material::power, "power", Kind::real, "how sharp highlights are")});
    group.get = [](const RenderState& state, std::size_t) { return state.material ? MaybeValue{0U} : std::nullopt; };
    group.set = [](RenderState& state, std::size_t, const SettingValue&) { state.material = Material{}; };
    return group;
}

Setting light_settings() {
    Setting light = group_of(
        "", "light field", "D3DLIGHT9; a field left out is zero",
        {field(the_light, &Light::type, "type", Kind::named, "a light of any other type is skipped", &light_type_names),
         field(the_light, &Light::enabled, "enabled", Kind::boolean, "as LightEnable"),
         field(the_light, &Light::diffuse, "diffuse", Kind::color, "lights what faces it"),
         field(the_light, &Light::specular, "specular", Kind::color, "gives highlights"),
         field(the_light, &Light::ambient, "ambient", Kind::color, "lights all that it reaches"),
         field(the_light, &Light::position, "position", Kind::vector, "in the world; POINT and SPOT"),
         field(the_light, &Light::direction, "direction", Kind::vector, "the way it shines; SPOT and DIRECTIONAL"),
         field(the_light, &Light::range, "range", Kind::real, "how far it reaches; POINT and SPOT"),
         field(the_light, &Light::falloff, "falloff", Kind::real, "the power by which a SPOT fades between its cones"),
         field(the_light, &Light::attenuation0, "attenuation0", Kind::real, "the constant divisor"),
         field(the_light, &Light::attenuation1, "attenuation1", Kind::real, "the divisor for each unit of distance"),
         field(the_light, &Light::attenuation2, "attenuation2", Kind::real, "the divisor for the squared distance"),
         field(the_light, &Light::theta, "theta", Kind::real, "a SPOT's whole inner cone, in radians"),
         field(the_light, &Light::phi, "phi", Kind::real, "a SPOT's whole outer cone, in radians")});
    return list_of("lights", "light", max_lights, "as SetLight",
                   item_in(&RenderState::lights, Light{.enabled = false}, std::move(light)));
}

Setting stage_settings() {
    std::vector<Setting> fields = device_fields(the_stage, stage_states());
    fields.push_back(
        field(the_stage, &TextureStage::has_texture, "texture", Kind::boolean, "a stage with no texture is skipped"));
    Setting stage = group_of("", "texture stage state", "as SetTextureStageState", std::move(fields), "D3DTSS_");
    return list_of("texture_stages", "texture stage", max_stages,
                   "a listed stage has a texture, unless it says otherwise",
                   item_in(&RenderState::stages, TextureStage{.has_texture = false}, std::move(stage)));
}

Setting clip_plane_settings() {
    Setting plane{.kind = Kind::plane, .summary = "[a, b, c, d] keeps ax + by + cz + d >= 0"};
    plane.get = [](const RenderState& state, std::size_t item) {
        const bool listed = !std::ranges::all_of(std::span{state.clip_planes}.subspan(item), has_default_bits<Vec4>);
        return listed ? MaybeValue{state.clip_planes[item]} : std::nullopt;
    };
    plane.set = [](RenderState& state, std::size_t item, const SettingValue& value) {
        state.clip_planes[item] = std::get<Vec4>(value);
    };
    return list_of("clip_planes", "clip plane", max_clip_planes, "in the world; CLIPPLANEENABLE switches them on",
                   std::move(plane));
}

Setting call_settings() {
    using Call = CallSettings;
    return group_of(
        "process", "process setting", "the arguments of ProcessVertices; the command line wins",
        {field(the_call, &Call::dest_fvf, "dest_fvf", Kind::fvf, "the destination's FVF; left out, it is derived"),
         field(the_call, &Call::flags, "flags", Kind::named, "lock flags change no vertex", &call_flag_names),
         field(the_call, &Call::src_start, "src_start", Kind::whole, "SrcStartIndex"),
         field(the_call, &Call::count, "count", Kind::whole, "VertexCount; left out, the rest of the mesh"),
         field(the_call, &Call::dest_index, "dest_index", Kind::whole, "DestIndex")});
}

}  // namespace

const Setting& state_settings() {
    static const Setting root = [] {
        Setting file = group_of("", "section", "a render state for vbproc", {});
        file.members.push_back(transform_settings());
        file.members.push_back(viewport_settings());
        file.members.push_back(group_of("render_states", "render state", "as SetRenderState",
                                        device_fields(the_state, render_states()), "D3DRS_"));
        for (const auto make :
             {material_settings, light_settings, stage_settings, clip_plane_settings, call_settings}) {
            file.members.push_back(make());
        }
        return file;
    }();
    return root;
}

}  // namespace vbproc
