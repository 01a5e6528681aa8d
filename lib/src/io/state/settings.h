// The shape of a state file, as one tree. The reader, the printer and the schema all walk it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/d3d_states.h"

namespace vbproc {

enum class SettingKind : std::uint8_t {
    // These are held as DWORDs, and are numbered as in DwordKind.
    unused,
    boolean,
    whole,
    real,
    packed_color,
    named,
    fvf,
    // These are replaced whole, though they are written as lists.
    color,
    vector,
    plane,
    matrix,
    // These merge, part by part.
    group,
    list,
};

using SettingValue = std::variant<std::uint32_t, Vec3, Vec4, Matrix>;

struct Setting {
    std::string name;
    SettingKind kind = SettingKind::unused;
    std::string_view summary;

    /// Empty where the state has no such thing. `item` is the position in the list around the setting, if any.
    /// A group that may be absent has this and `set` too, with a value that means nothing.
    std::function<std::optional<SettingValue>(const RenderState&, std::size_t item)> get;
    std::function<void(RenderState&, std::size_t item, const SettingValue&)> set;

    const ValueNames* names = nullptr;
    std::optional<std::uint32_t> number;  ///< Direct3D's, which may stand for the name.

    std::vector<Setting> members;  ///< A list has one, which stands for each item.
    std::string_view noun;         ///< What a member or an item is called: "render state", "light".
    std::string_view prefix;       ///< What the names of members may start with: "D3DRS_".
    std::size_t limit = 0;         ///< The most items in a list.

    [[nodiscard]] bool is_container() const { return kind == SettingKind::group || kind == SettingKind::list; }
};

/// The group that is a whole state file.
[[nodiscard]] const Setting& state_settings();

/// Names beside the sections that mean nothing here: what editors look for, and what the JSON report adds to a state.
inline constexpr auto state_annotations =
    std::to_array<std::string_view>({"$schema", "tool", "version", "command", "findings", "finding_totals"});

/// The key in RenderState::origins of a member or item of what is at `path`.
[[nodiscard]] inline std::string path_within(const std::string& path, const std::string& part) {
    return path.empty() ? part : path + '.' + part;
}

}  // namespace vbproc
