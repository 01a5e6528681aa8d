// How the diagnostics spell values and Direct3D's names.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "vbproc/clip.h"
#include "vbproc/render_state.h"
#include "vbproc/vertex_layout.h"

namespace vbproc {

/// To that many significant digits, with no negative zero.
[[nodiscard]] std::string rounded_text(double value, int digits = 4);
/// "(1, 0.5, 0)", with rounded numbers.
[[nodiscard]] std::string tuple_text(std::span<const float> values, int digits = 4);

/// "float3", "argb", "ubyte4".
[[nodiscard]] std::string short_type_name(DeclType type);
/// "float3@12".
[[nodiscard]] std::string type_at_offset(const VertexElement& element);

/// "left of the view and behind the far plane". `code` must not be 0.
[[nodiscard]] std::string clip_code_words(ClipCode code, std::string_view conjunction = "and");

/// "point", "spot", "directional"; the type must be one of them.
[[nodiscard]] std::string_view light_type_word(LightType type);
/// "the camera-space normal", ...; the mode must not be `passthru`.
[[nodiscard]] std::string_view texgen_words(TexGen mode);
/// The matrix's key in a state file: "world", "world1".
[[nodiscard]] std::string world_key(std::size_t index);

}  // namespace vbproc
