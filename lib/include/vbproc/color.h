#pragma once

#include <cstdint>

#include "vbproc/matrix.h"

namespace vbproc {

/// Red, green, blue and alpha with 1 as full, as D3DCOLORVALUE.
using Color = Vec4;

/// The DWORD 0xAARRGGBB, as D3DCOLOR.
using PackedColor = std::uint32_t;

[[nodiscard]] constexpr Color unpack_color(PackedColor packed) {
    const auto channel = [packed](int shift) { return static_cast<float>(packed >> shift & 0xff) / 255.0F; };
    return {channel(16), channel(8), channel(0), channel(24)};
}

/// Clamps to 0..1 and rounds to the nearest byte; NaN gives 0.
[[nodiscard]] constexpr PackedColor pack_color(const Color& color) {
    const auto byte = [](float value) {
        const float capped = value > 1 ? 1 : value;
        const float rounded_up = capped > 0 ? capped * 255 + 0.5F : 0;
        return static_cast<PackedColor>(rounded_up);
    };
    return byte(color[3]) << 24 | byte(color[0]) << 16 | byte(color[1]) << 8 | byte(color[2]);
}

}  // namespace vbproc
