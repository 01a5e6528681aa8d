#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "vbproc/finding.h"

namespace vbproc {

inline constexpr std::uint32_t max_texcoord_sets = 8;

/// A flexible vertex format code. It may be invalid: see `fvf_problem`.
class Fvf {
public:
    // Position values; they are not flags.
    static constexpr std::uint32_t position_mask = 0x400e;
    static constexpr std::uint32_t xyz = 0x2;
    static constexpr std::uint32_t xyzrhw = 0x4;
    static constexpr std::uint32_t xyzw = 0x4002;
    /// XYZB1 to XYZB5; XYZ for 0.
    static constexpr std::uint32_t xyzb(std::uint32_t betas) { return betas == 0 ? xyz : 4 + 2 * betas; }

    static constexpr std::uint32_t normal = 0x10;
    static constexpr std::uint32_t psize = 0x20;
    static constexpr std::uint32_t diffuse = 0x40;
    static constexpr std::uint32_t specular = 0x80;
    static constexpr std::uint32_t lastbeta_ubyte4 = 0x1000;
    static constexpr std::uint32_t lastbeta_d3dcolor = 0x8000;
    static constexpr std::uint32_t reserved = 0x6001;

    /// D3DFVF_TEXn.
    static constexpr std::uint32_t tex(std::uint32_t sets) { return sets << 8; }
    /// D3DFVF_TEXCOORDSIZEn(set), for 1 to 4 floats.
    static constexpr std::uint32_t texcoord_size_bits(std::uint32_t set, std::uint32_t floats) {
        return (floats + 2) % 4 << (16 + 2 * set);
    }

    constexpr Fvf() = default;
    /// Drops the size bits of sets past the count.
    constexpr explicit Fvf(std::uint32_t code) : code_(code) {
        if (texcoord_count() < max_texcoord_sets) code_ &= (1U << (16 + 2 * texcoord_count())) - 1;
    }

    [[nodiscard]] constexpr std::uint32_t code() const { return code_; }
    [[nodiscard]] constexpr std::uint32_t position() const { return code_ & position_mask; }
    /// Whether any of `flags` is set.
    [[nodiscard]] constexpr bool has(std::uint32_t flags) const { return (code_ & flags) != 0; }
    /// The n of XYZBn, else 0.
    [[nodiscard]] constexpr std::uint32_t beta_count() const { return std::max(code_ & 0xe, 4U) / 2 - 2; }
    /// Up to 15 in an invalid code.
    [[nodiscard]] constexpr std::uint32_t texcoord_count() const { return code_ >> 8 & 0xf; }
    /// In floats.
    [[nodiscard]] constexpr std::uint32_t texcoord_size(std::uint32_t set) const {
        return set < max_texcoord_sets ? ((code_ >> (16 + 2 * set)) + 1) % 4 + 1 : 2;
    }

    /// Bytes in a vertex.
    [[nodiscard]] constexpr std::uint32_t stride() const {
        std::uint32_t words = (code_ & 0xe) == 0 ? 0 : 3 + beta_count();
        if ((code_ & 0xe) == xyzrhw || position() == xyzw) ++words;
        if (has(normal)) words += 3;
        for (const std::uint32_t flag : {psize, diffuse, specular}) words += has(flag) ? 1 : 0;
        for (std::uint32_t set = 0; set < std::min(texcoord_count(), max_texcoord_sets); ++set) {
            words += texcoord_size(set);
        }
        return 4 * words;
    }

    [[nodiscard]] constexpr Fvf with(std::uint32_t flags) const { return Fvf{code_ | flags}; }
    /// With one more set of 1 to 4 floats. There must be fewer than 8.
    [[nodiscard]] constexpr Fvf with_texcoord_set(std::uint32_t floats) const {
        return Fvf{(code_ + tex(1)) | texcoord_size_bits(texcoord_count(), floats)};
    }

    bool operator==(const Fvf&) const = default;

private:
    std::uint32_t code_ = 0;
};

/// Why Direct3D has no such format; empty for a valid code. A code with no position is valid, but is no source.
[[nodiscard]] std::optional<std::string> fvf_problem(Fvf fvf);

/// "XYZRHW|DIFFUSE|TEX1"; `parse_fvf` reads it back, also for an invalid code.
[[nodiscard]] std::string to_string(Fvf fvf);
/// "D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_TEX1".
[[nodiscard]] std::string to_c_expression(Fvf fvf);

/// What a code is for, which decides when it is unusable.
enum class FvfUse : std::uint8_t { any, source, destination };

/// Reads a number, or flags joined by `|`, `+` or `,`. Likely slips are added to `warnings`.
/// Throws Error at `where` for an unknown word and, for a source, for an invalid code or one with no position.
[[nodiscard]] Fvf parse_fvf(std::string_view text, FvfUse use, const Location& where, Findings& warnings);

}  // namespace vbproc
