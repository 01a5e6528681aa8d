#pragma once

#include <limits>
#include <span>

#include "vbproc/buffer.h"
#include "vbproc/color.h"
#include "vbproc/finding.h"

namespace vbproc {

/// A channel that the file leaves out. It is full on any scale.
inline constexpr float absent_channel = std::numeric_limits<float>::infinity();
inline constexpr Color absent_color{absent_channel, absent_channel, absent_channel, absent_channel};

/// Packs colours that a file gives as reals, which run to 1 or, with a warning at `where`, to 255.
[[nodiscard]] Buffer<PackedColor> pack_real_colors(std::span<const Color> colors, const Location& where,
                                                   Findings& warnings);

}  // namespace vbproc
