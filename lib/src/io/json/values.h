// Vectors, colours and materials, as both states and meshes spell them. Readers throw Error at the value.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "core/json_value.h"
#include "io/json/node.h"
#include "vbproc/render_state.h"

namespace vbproc {

/// Reads a list of exactly as many floats as `into` holds.
void read_floats(const JsonNode& node, std::span<float> into);

template <std::size_t count>
[[nodiscard]] std::array<float, count> read_floats(const JsonNode& node) {
    std::array<float, count> values{};
    read_floats(node, values);
    return values;
}

/// 4 rows of 4 numbers, or 16 numbers.
[[nodiscard]] Matrix read_matrix_numbers(const JsonNode& node);

/// "0xAARRGGBB", that number, [r, g, b] or [r, g, b, a].
[[nodiscard]] Color read_color(const JsonNode& node);
/// The same, clamped and rounded to bytes.
[[nodiscard]] PackedColor read_packed_color(const JsonNode& node);
/// "0xaarrggbb".
[[nodiscard]] JsonValue packed_color_json(PackedColor color);

/// A D3DMATERIAL9; what is left out is zero.
[[nodiscard]] Material read_material(const JsonNode& node);
[[nodiscard]] JsonValue material_json(const Material& material);

}  // namespace vbproc
