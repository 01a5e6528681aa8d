// A vertex as the text formats see it: named groups of single values, which between them hold every bit of the stride.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vbproc/vertex_layout.h"

namespace vbproc {

enum class FieldKind : std::uint8_t { real, color, whole, signed_whole, half, padding };

/// One value: `bits` bits from bit `shift` of the DWORD at `offset`, or a run of padding.
struct Field {
    FieldKind kind = FieldKind::real;
    std::uint32_t offset = 0;
    std::uint32_t shift = 0;
    std::uint32_t bits = 32;
    std::uint32_t padding_bytes = 0;
};

/// A clip code, in a DWORD of its own.
inline constexpr Field clip_field{.kind = FieldKind::whole, .bits = 16};

struct FieldGroup {
    std::string name;                      ///< "position", "texcoord0", "padding0".
    std::optional<VertexElement> element;  ///< Empty for padding.
    std::vector<Field> fields;
    bool is_list = false;  ///< Whether JSON has it in brackets.
};

/// The elements in the declaration's order, then each run of bytes that no element covers.
[[nodiscard]] std::vector<FieldGroup> field_groups(const VertexLayout& layout);

/// The elements that a key or a column called `name` could belong to, going by the number in it.
[[nodiscard]] std::vector<VertexElement> elements_numbered_like(std::string_view name);

/// The layout that keys or columns imply when nothing declares one: FVF order and types, then all other elements.
/// Of each element given, only the usage, its index and the number of components matter.
[[nodiscard]] VertexLayout implied_layout(std::vector<VertexElement> elements);

}  // namespace vbproc
