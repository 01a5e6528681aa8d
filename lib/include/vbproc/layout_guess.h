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

/// Ranks FVFs for the vertices in `buffer`, best first; none if nothing fits. It samples a few hundred vertices for
/// each stride, so a mapped file of any size is quick. With `stride`, only codes of that stride are tried.
[[nodiscard]] std::vector<LayoutGuess> guess_layouts(std::span<const std::byte> buffer,
                                                     std::optional<std::uint32_t> stride = {}, std::size_t limit = 5);

/// Valid codes whose vertices have `stride` bytes, the most usual first.
[[nodiscard]] std::vector<Fvf> likely_fvfs(std::uint32_t stride, std::size_t limit = 12);

}  // namespace vbproc
