#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vbproc/fvf.h"

namespace vbproc {

/// An FVF that a buffer may have.
struct LayoutGuess {
    Fvf fvf;
    std::size_t vertex_count = 0;
    double score = 0;                  ///< Higher is likelier. Only the scores of one buffer compare.
    std::vector<std::string> reasons;  ///< What the bytes show, an element each: "normal at 12: 100% have length 1".
};

/// How much of a buffer `guess_layouts` looks at.
inline constexpr std::size_t guess_head_bytes = 1UZ << 20;

/// Ranks FVFs for a vertex buffer of `total_bytes` that starts with `head`, best first; none if nothing fits.
/// With `stride`, only codes of that stride are tried.
[[nodiscard]] std::vector<LayoutGuess> guess_layouts(std::span<const std::byte> head, std::uint64_t total_bytes,
                                                     std::optional<std::uint32_t> stride = {}, std::size_t limit = 5);

/// Valid codes whose vertices have `stride` bytes, the most usual first.
[[nodiscard]] std::vector<Fvf> likely_fvfs(std::uint32_t stride, std::size_t limit = 12);

}  // namespace vbproc
