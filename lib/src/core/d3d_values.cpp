// The names of the values that states take.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/d3d_states.h"

namespace vbproc {
namespace {

// clang-format off
constexpr auto fog_modes = std::to_array<NamedValue>({{"NONE", 0}, {"EXP", 1}, {"EXP2", 2}, {"LINEAR", 3}});
constexpr auto material_sources = std::to_array<NamedValue>({{"MATERIAL", 0}, {"COLOR1", 1}, {"COLOR2", 2}});
constexpr auto light_types = std::to_array<NamedValue>({{"POINT", 1}, {"SPOT", 2}, {"DIRECTIONAL", 3}});

constexpr auto vertex_blends = std::to_array<NamedValue>({
    {"DISABLE", 0}, {"1WEIGHTS", 1}, {"2WEIGHTS", 2}, {"3WEIGHTS", 3}, {"TWEENING", 255}, {"0WEIGHTS", 256},
});

constexpr auto texture_ops = std::to_array<NamedValue>({
    {"DISABLE", 1}, {"SELECTARG1", 2}, {"SELECTARG2", 3}, {"MODULATE", 4}, {"MODULATE2X", 5}, {"MODULATE4X", 6},
    {"ADD", 7}, {"ADDSIGNED", 8}, {"ADDSIGNED2X", 9}, {"SUBTRACT", 10}, {"ADDSMOOTH", 11}, {"BLENDDIFFUSEALPHA", 12},
    {"BLENDTEXTUREALPHA", 13}, {"BLENDFACTORALPHA", 14}, {"BLENDTEXTUREALPHAPM", 15}, {"BLENDCURRENTALPHA", 16},
    {"PREMODULATE", 17}, {"MODULATEALPHA_ADDCOLOR", 18}, {"MODULATECOLOR_ADDALPHA", 19},
    {"MODULATEINVALPHA_ADDCOLOR", 20}, {"MODULATEINVCOLOR_ADDALPHA", 21}, {"BUMPENVMAP", 22},
    {"BUMPENVMAPLUMINANCE", 23}, {"DOTPRODUCT3", 24}, {"MULTIPLYADD", 25}, {"LERP", 26},
});

constexpr auto clip_plane_bits = std::to_array<NamedValue>({
    {"CLIPPLANE0", 0x01, 0x01}, {"CLIPPLANE1", 0x02, 0x02}, {"CLIPPLANE2", 0x04, 0x04},
    {"CLIPPLANE3", 0x08, 0x08}, {"CLIPPLANE4", 0x10, 0x10}, {"CLIPPLANE5", 0x20, 0x20},
});

constexpr auto texgen_modes = std::to_array<NamedValue>({
    {"TCI_PASSTHRU", 0, 0xffff0000},
    {"TCI_CAMERASPACENORMAL", 0x10000, 0xffff0000},
    {"TCI_CAMERASPACEPOSITION", 0x20000, 0xffff0000},
    {"TCI_CAMERASPACEREFLECTIONVECTOR", 0x30000, 0xffff0000},
    {"TCI_SPHEREMAP", 0x40000, 0xffff0000},
});

constexpr auto transform_flags = std::to_array<NamedValue>({
    {"DISABLE", 0, 0xff}, {"COUNT1", 1, 0xff}, {"COUNT2", 2, 0xff}, {"COUNT3", 3, 0xff}, {"COUNT4", 4, 0xff},
    {"PROJECTED", 0x100, 0x100},
});

constexpr auto call_flags = std::to_array<NamedValue>({
    {"DONOTCOPYDATA", 0x1, 0x1}, {"LOCK_READONLY", 0x10, 0x10}, {"LOCK_NOSYSLOCK", 0x800, 0x800},
    {"LOCK_NOOVERWRITE", 0x1000, 0x1000}, {"LOCK_DISCARD", 0x2000, 0x2000}, {"LOCK_DONOTWAIT", 0x4000, 0x4000},
    {"LOCK_NO_DIRTY_UPDATE", 0x8000, 0x8000},
});
// clang-format on

constexpr std::uint32_t all_bits = 0xffffffff;

}  // namespace

constinit const ValueNames fog_mode_names{"D3DFOG_", fog_modes};
constinit const ValueNames material_source_names{"D3DMCS_", material_sources};
constinit const ValueNames vertex_blend_names{"D3DVBF_", vertex_blends};
constinit const ValueNames clip_plane_names{"D3D", clip_plane_bits, all_bits};
constinit const ValueNames light_type_names{"D3DLIGHT_", light_types, all_bits};
constinit const ValueNames texture_op_names{"D3DTOP_", texture_ops};
constinit const ValueNames texcoord_index_names{"D3DTSS_", texgen_modes, 0xffff};
constinit const ValueNames transform_flag_names{"D3DTTFF_", transform_flags, all_bits};
constinit const ValueNames call_flag_names{"D3DPV_", call_flags, all_bits};

bool ValueNames::allows(std::uint32_t value) const {
    value &= ~free_bits;
    return free_bits == all_bits || std::ranges::contains(values, value, &NamedValue::value);
}

std::string ValueNames::spell(std::uint32_t value) const {
    if (!are_flags()) {
        const auto named = std::ranges::find(values, value, &NamedValue::value);
        return named == values.end() ? "" : std::string(named->name);
    }
    std::string text;
    for (const NamedValue& named : values) {
        if (named.value == 0 || (value & named.field) != named.value) continue;
        text.append(text.empty() ? "" : "|").append(named.name);
        value &= ~named.field;
    }
    if (text.empty() || value == 0) return text;
    return value < 10 ? fmt::format("{}|{}", value, text) : fmt::format("{:#x}|{}", value, text);
}

}  // namespace vbproc
