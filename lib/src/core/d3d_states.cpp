#include "core/d3d_states.h"

#include <algorithm>
#include <array>
#include <utility>

namespace vbproc {
namespace {

/// The row of a render state that lies at this chain of members. Its type and `names` decide its kind.
template <auto... members>
constexpr DeviceState<RenderState> kept_in(std::string_view name, std::uint32_t number, std::string_view summary,
                                           const ValueNames* names = nullptr) {
    using Type = std::remove_cvref_t<decltype((std::declval<RenderState>().*....*members))>;
    DwordKind kind = DwordKind::color;
    if (std::is_same_v<Type, bool>) kind = DwordKind::boolean;
    if (std::is_same_v<Type, float>) kind = DwordKind::real;
    return {name,
            number,
            names ? DwordKind::named : kind,
            summary,
            names,
            [](const RenderState& state) { return std::optional{to_dword((state.*....*members))}; },
            [](RenderState& state, std::uint32_t value) { (state.*....*members) = from_dword<Type>(value); }};
}

template <class Owner>
const DeviceState<Owner>* find_by_number(std::span<const DeviceState<Owner>> table, std::uint32_t number) {
    const auto found = std::ranges::find(table, number, &DeviceState<Owner>::number);
    return found == table.end() ? nullptr : &*found;
}

}  // namespace

std::span<const DeviceState<RenderState>> render_states() {
    static const auto table = std::to_array<DeviceState<RenderState>>({
        kept_in<&RenderState::lighting>("LIGHTING", 137, "light the vertices; off, their colours are copied"),
        kept_in<&RenderState::specular_enabled>("SPECULARENABLE", 29, "add highlights, in the specular colour"),
        kept_in<&RenderState::local_viewer>("LOCALVIEWER", 142,
                                            "highlights and reflections follow the direction to the camera"),
        kept_in<&RenderState::normalize_normals>("NORMALIZENORMALS", 143,
                                                 "bring normals back to length 1 after world and view"),
        kept_in<&RenderState::ambient>("AMBIENT", 139, "light that reaches every vertex"),
        kept_in<&RenderState::color_vertex>("COLORVERTEX", 141, "vertex colours may stand in for the material's"),
        kept_in<&RenderState::diffuse_source>("DIFFUSEMATERIALSOURCE", 145, "where the diffuse colour comes from",
                                              &material_source_names),
        kept_in<&RenderState::specular_source>("SPECULARMATERIALSOURCE", 146, "where the specular colour comes from",
                                               &material_source_names),
        kept_in<&RenderState::ambient_source>("AMBIENTMATERIALSOURCE", 147, "where the ambient colour comes from",
                                              &material_source_names),
        kept_in<&RenderState::emissive_source>("EMISSIVEMATERIALSOURCE", 148, "where the emissive colour comes from",
                                               &material_source_names),
        kept_in<&RenderState::clipping>("CLIPPING", 136,
                                        "work out clip codes; vertices outside the frustum stay in clip space"),
        kept_in<&RenderState::clip_plane_mask>("CLIPPLANEENABLE", 152, "bit i switches clip plane i on",
                                               &clip_plane_names),
        kept_in<&RenderState::vertex_blend>("VERTEXBLEND", 151, "blend or tween", &vertex_blend_names),
        kept_in<&RenderState::indexed_blend>("INDEXEDVERTEXBLENDENABLE", 167,
                                             "each vertex's blend indices choose its matrices"),
        kept_in<&RenderState::tween_factor>("TWEENFACTOR", 170, "0 gives position, and 1 gives position1"),
        kept_in<&RenderState::fog, &FogState::enabled>("FOGENABLE", 28, "apply fog when drawing"),
        kept_in<&RenderState::fog, &FogState::vertex_mode>("FOGVERTEXMODE", 140, "fog, in the specular alpha",
                                                           &fog_mode_names),
        kept_in<&RenderState::fog, &FogState::table_mode>("FOGTABLEMODE", 35, "pixel fog, which changes no vertex",
                                                          &fog_mode_names),
        kept_in<&RenderState::fog, &FogState::range_based>("RANGEFOGENABLE", 48,
                                                           "fog by the distance from the camera, not by depth"),
        kept_in<&RenderState::fog, &FogState::start>("FOGSTART", 36, "where LINEAR fog starts"),
        kept_in<&RenderState::fog, &FogState::end>("FOGEND", 37, "where LINEAR fog is full"),
        kept_in<&RenderState::fog, &FogState::density>("FOGDENSITY", 38, "for EXP and EXP2 fog"),
        kept_in<&RenderState::fog, &FogState::color>("FOGCOLOR", 34, "the colour of fog in a preview"),
        kept_in<&RenderState::point, &PointState::scale_enabled>("POINTSCALEENABLE", 157,
                                                                 "work out each point size from its distance"),
        kept_in<&RenderState::point, &PointState::size>("POINTSIZE", 154, "for vertices with no size of their own"),
        kept_in<&RenderState::point, &PointState::size_min>("POINTSIZE_MIN", 155, "the least scaled size, in pixels"),
        kept_in<&RenderState::point, &PointState::size_max>("POINTSIZE_MAX", 166,
                                                            "the greatest scaled size, in pixels"),
        kept_in<&RenderState::point, &PointState::scale_a>("POINTSCALE_A", 158,
                                                           "sizes are divided by sqrt(A + B d + C d^2) at distance d"),
        kept_in<&RenderState::point, &PointState::scale_b>("POINTSCALE_B", 159, "the B of POINTSCALE_A"),
        kept_in<&RenderState::point, &PointState::scale_c>("POINTSCALE_C", 160, "the C of POINTSCALE_A"),
        // clang-format off
        {"ZENABLE", 7}, {"FILLMODE", 8}, {"SHADEMODE", 9}, {"ZWRITEENABLE", 14}, {"ALPHATESTENABLE", 15},
        {"LASTPIXEL", 16}, {"SRCBLEND", 19}, {"DESTBLEND", 20}, {"CULLMODE", 22}, {"ZFUNC", 23}, {"ALPHAREF", 24},
        {"ALPHAFUNC", 25}, {"DITHERENABLE", 26}, {"ALPHABLENDENABLE", 27}, {"STENCILENABLE", 52}, {"STENCILFAIL", 53},
        {"STENCILZFAIL", 54}, {"STENCILPASS", 55}, {"STENCILFUNC", 56}, {"STENCILREF", 57}, {"STENCILMASK", 58},
        {"STENCILWRITEMASK", 59}, {"TEXTUREFACTOR", 60}, {"WRAP0", 128}, {"WRAP1", 129}, {"WRAP2", 130}, {"WRAP3", 131},
        {"WRAP4", 132}, {"WRAP5", 133}, {"WRAP6", 134}, {"WRAP7", 135}, {"POINTSPRITEENABLE", 156},
        {"MULTISAMPLEANTIALIAS", 161}, {"MULTISAMPLEMASK", 162}, {"PATCHEDGESTYLE", 163}, {"DEBUGMONITORTOKEN", 165},
        {"COLORWRITEENABLE", 168}, {"BLENDOP", 171}, {"POSITIONDEGREE", 172}, {"NORMALDEGREE", 173},
        {"SCISSORTESTENABLE", 174}, {"SLOPESCALEDEPTHBIAS", 175}, {"ANTIALIASEDLINEENABLE", 176},
        {"MINTESSELLATIONLEVEL", 178}, {"MAXTESSELLATIONLEVEL", 179}, {"ADAPTIVETESS_X", 180}, {"ADAPTIVETESS_Y", 181},
        {"ADAPTIVETESS_Z", 182}, {"ADAPTIVETESS_W", 183}, {"ENABLEADAPTIVETESSELLATION", 184},
        {"TWOSIDEDSTENCILMODE", 185}, {"CCW_STENCILFAIL", 186}, {"CCW_STENCILZFAIL", 187}, {"CCW_STENCILPASS", 188},
        {"CCW_STENCILFUNC", 189}, {"COLORWRITEENABLE1", 190}, {"COLORWRITEENABLE2", 191}, {"COLORWRITEENABLE3", 192},
        {"BLENDFACTOR", 193}, {"SRGBWRITEENABLE", 194}, {"DEPTHBIAS", 195}, {"WRAP8", 198}, {"WRAP9", 199},
        {"WRAP10", 200}, {"WRAP11", 201}, {"WRAP12", 202}, {"WRAP13", 203}, {"WRAP14", 204}, {"WRAP15", 205},
        {"SEPARATEALPHABLENDENABLE", 206}, {"SRCBLENDALPHA", 207}, {"DESTBLENDALPHA", 208}, {"BLENDOPALPHA", 209},
        // Direct3D 8 only.
        {"LINEPATTERN", 10}, {"ZVISIBLE", 30}, {"EDGEANTIALIAS", 40}, {"ZBIAS", 47}, {"SOFTWAREVERTEXPROCESSING", 153},
        {"PATCHSEGMENTS", 164},
        // clang-format on
    });
    return table;
}

std::span<const DeviceState<TextureStage>> stage_states() {
    using Dword = std::optional<std::uint32_t>;
    static constexpr std::uint32_t disable = 1;  // D3DTOP_DISABLE
    static const auto table = std::to_array<DeviceState<TextureStage>>({
        {"TEXCOORDINDEX", 11, DwordKind::named, "the input set, and how coordinates are generated",
         &texcoord_index_names, [](const TextureStage& stage) { return stage.texcoord_index; },
         [](TextureStage& stage, std::uint32_t value) { stage.texcoord_index = value; }},
        {"TEXTURETRANSFORMFLAGS", 24, DwordKind::named, "how many numbers the stage's matrix writes",
         &transform_flag_names, [](const TextureStage& stage) { return Dword{stage.transform_flags}; },
         [](TextureStage& stage, std::uint32_t value) { stage.transform_flags = value; }},
        {"COLOROP", 1, DwordKind::named, "DISABLE ends the chain of stages", &texture_op_names,
         [](const TextureStage& stage) { return stage.disabled ? Dword{disable} : std::nullopt; },
         [](TextureStage& stage, std::uint32_t value) { stage.disabled = value == disable; }},
        // clang-format off
        {"COLORARG1", 2}, {"COLORARG2", 3}, {"ALPHAOP", 4}, {"ALPHAARG1", 5}, {"ALPHAARG2", 6}, {"BUMPENVMAT00", 7},
        {"BUMPENVMAT01", 8}, {"BUMPENVMAT10", 9}, {"BUMPENVMAT11", 10}, {"BUMPENVLSCALE", 22}, {"BUMPENVLOFFSET", 23},
        {"COLORARG0", 26}, {"ALPHAARG0", 27}, {"RESULTARG", 28}, {"CONSTANT", 32},
        // Direct3D 8 only; they became sampler states.
        {"ADDRESSU", 13}, {"ADDRESSV", 14}, {"BORDERCOLOR", 15}, {"MAGFILTER", 16}, {"MINFILTER", 17},
        {"MIPFILTER", 18}, {"MIPMAPLODBIAS", 19}, {"MAXMIPLEVEL", 20}, {"MAXANISOTROPY", 21}, {"ADDRESSW", 25},
        // clang-format on
    });
    return table;
}

const DeviceState<RenderState>* find_render_state(std::uint32_t number) {
    return find_by_number(render_states(), number);
}

const DeviceState<TextureStage>* find_stage_state(std::uint32_t number) {
    return find_by_number(stage_states(), number);
}

}  // namespace vbproc
