// What the text and the JSON form of an explanation share.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/columns.h"
#include "core/json_value.h"
#include "vbproc/explain.h"

namespace vbproc {

[[nodiscard]] JsonValue to_json(const Explanation& explanation);

/// Null for a light that is disabled or of an unknown type. The vertex must be lit.
[[nodiscard]] const LightTrace* trace_of_light(const Explanation& explanation, std::size_t light);

/// Why the light adds no diffuse colour to this vertex; empty if it adds some.
[[nodiscard]] std::optional<std::string> why_no_light(const Explanation& explanation, std::size_t light);

/// The rows of the text's section on lighting.
[[nodiscard]] std::vector<TableRow> lighting_rows(const Explanation& explanation);

/// The trace of a set of the destination; null if the set is not generated.
[[nodiscard]] const TexcoordTrace* trace_of_set(const Explanation& explanation, std::size_t set);

/// An element's numbers, as many as it has.
[[nodiscard]] std::vector<float> values_of(const VertexElement& element, std::span<const std::byte> vertex);
/// "0xaarrggbb".
[[nodiscard]] std::string color_text(const VertexElement& element, std::span<const std::byte> vertex);
/// Two hexadecimal digits a byte, in the order of memory, with `between_words` after every fourth.
[[nodiscard]] std::string hex_bytes(std::span<const std::byte> bytes, std::string_view between_words = "");
/// "computed", "copied", "zeros", "kept".
[[nodiscard]] std::string_view filling_word(const Explanation& explanation, const VertexElement& element);

}  // namespace vbproc
