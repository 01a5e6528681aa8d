// Direct3D's render states and texture stage states: their names and numbers, and where a RenderState keeps them.
// This one table serves the state parser, printer and schema, and the replay of captures.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "vbproc/render_state.h"

namespace vbproc {

struct NamedValue {
    std::string_view name;
    std::uint32_t value = 0;
    /// For a part of a flags DWORD, the bit field that it is a value of.
    std::uint32_t field = 0;
};

/// One of Direct3D's enums or sets of flags.
struct ValueNames {
    std::string_view prefix;  ///< "D3DFOG_".
    std::span<const NamedValue> values;
    /// The bits that may also hold what has no name.
    std::uint32_t free_bits = 0;

    [[nodiscard]] bool are_flags() const { return values.back().field != 0; }
    /// Whether `value` means something.
    [[nodiscard]] bool allows(std::uint32_t value) const;
    /// "LINEAR", "1|TCI_SPHEREMAP", "COUNT2|PROJECTED"; empty if no part of `value` has a name.
    [[nodiscard]] std::string spell(std::uint32_t value) const;
};

extern const ValueNames fog_mode_names;
extern const ValueNames material_source_names;
extern const ValueNames vertex_blend_names;
extern const ValueNames clip_plane_names;
extern const ValueNames light_type_names;
extern const ValueNames texture_op_names;
extern const ValueNames texcoord_index_names;
extern const ValueNames transform_flag_names;
extern const ValueNames call_flag_names;

/// What the DWORD of a state holds.
enum class DwordKind : std::uint8_t { unused, boolean, whole, real, color, named };

/// A D3DRS_ state, whose Owner is RenderState, or a D3DTSS_ state, whose Owner is TextureStage.
template <class Owner>
struct DeviceState {
    std::string_view name;  ///< With no prefix: "LIGHTING".
    std::uint32_t number = 0;
    /// `unused` for a state that does not touch vertices; it has none of what follows.
    DwordKind kind = DwordKind::unused;
    std::string_view summary;
    const ValueNames* names = nullptr;
    /// Empty where the Owner does not keep the value: a COLOROP other than DISABLE, an unset TEXCOORDINDEX.
    std::optional<std::uint32_t> (*get)(const Owner&) = nullptr;
    void (*set)(Owner&, std::uint32_t) = nullptr;

    /// As SetRenderState or SetTextureStageState, so a float is its bit pattern. Returns false, and changes nothing,
    /// for an unused state or for a number that is not in the state's enum.
    bool apply(Owner& owner, std::uint32_t value) const {
        if (kind == DwordKind::unused || (names && !names->allows(value))) return false;
        set(owner, value);
        return true;
    }
};

/// Those of Direct3D 9, and those that only Direct3D 8 has.
[[nodiscard]] std::span<const DeviceState<RenderState>> render_states();
[[nodiscard]] std::span<const DeviceState<TextureStage>> stage_states();

/// Null if no state has this number.
[[nodiscard]] const DeviceState<RenderState>* find_render_state(std::uint32_t number);
[[nodiscard]] const DeviceState<TextureStage>* find_stage_state(std::uint32_t number);

/// A bool, number or enum as Direct3D passes it.
template <class T>
[[nodiscard]] constexpr std::uint32_t to_dword(T value) {
    if constexpr (std::is_same_v<T, float>) {
        return std::bit_cast<std::uint32_t>(value);
    } else {
        return static_cast<std::uint32_t>(value);
    }
}

template <class T>
[[nodiscard]] constexpr T from_dword(std::uint32_t dword) {
    if constexpr (std::is_same_v<T, float>) {
        return std::bit_cast<float>(dword);
    } else {
        return static_cast<T>(dword);
    }
}

}  // namespace vbproc
