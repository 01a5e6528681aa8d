#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace vbproc {

/// D3DCS_* bits.
using ClipCode = std::uint16_t;

namespace clip_bits {
inline constexpr ClipCode left = 0x1;
inline constexpr ClipCode right = 0x2;
inline constexpr ClipCode top = 0x4;
inline constexpr ClipCode bottom = 0x8;
inline constexpr ClipCode front = 0x10;
inline constexpr ClipCode back = 0x20;
/// A vertex with any of these is stored in clip space.
inline constexpr ClipCode frustum = 0x3f;
/// User plane i is `plane0 << i`.
inline constexpr ClipCode plane0 = 0x40;
}  // namespace clip_bits

/// What a dump says of its processed range as a whole.
struct ClipStatus {
    ClipCode clip_union = 0;
    ClipCode clip_intersection = 0;
    std::array<float, 4> extents{};  ///< min x, min y, max x, max y on screen.

    bool operator==(const ClipStatus&) const = default;
};

/// Running totals of processed vertices. They merge in any order to the same bits.
struct ClipTotals {
    static constexpr float infinity = std::numeric_limits<float>::infinity();

    std::size_t vertex_count = 0;
    std::size_t outside_count = 0;  ///< Those with a frustum bit.
    ClipCode any = 0;
    ClipCode all = 0xffff;
    std::array<float, 2> low{infinity, infinity};
    std::array<float, 2> high{-infinity, -infinity};

    void merge(const ClipTotals& other);
    [[nodiscard]] ClipStatus status() const;
};

}  // namespace vbproc
