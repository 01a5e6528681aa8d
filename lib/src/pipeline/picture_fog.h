#pragma once

#include <optional>

#include "vbproc/render_state.h"

namespace vbproc {

/// The colour that a picture of the processed vertices mixes in by the alpha of SPECULAR; empty if that alpha is no
/// fog factor. With no mode at all the factor is the source's own, and under table fog alone Direct3D ignores it.
[[nodiscard]] inline std::optional<PackedColor> picture_fog_color(const FogState& fog, bool vertex_fog_ran) {
    if (vertex_fog_ran || (fog.enabled && fog.table_mode == FogMode::none)) return fog.color;
    return std::nullopt;
}

}  // namespace vbproc
