#pragma once

#include <cstdint>
#include <tuple>
#include <utility>

#include "vbproc/vertex_layout.h"

namespace vbproc {

/// Equal only for elements of the same usage and index.
using FvfRank = std::tuple<bool, int, std::uint8_t>;

/// Sorts what an FVF can hold first, and in its order. D3DDECLUSAGE has that order, but for POSITIONT and COLOR.
[[nodiscard]] constexpr FvfRank fvf_rank(const VertexElement& element) {
    const DeclUsage usage = element.usage;
    const bool in_fvf = usage == DeclUsage::texcoord || (usage == DeclUsage::color && element.usage_index < 2) ||
                        (element.usage_index == 0 && (usage <= DeclUsage::psize || usage == DeclUsage::positiont));
    int place = 2 * std::to_underlying(usage);
    if (usage == DeclUsage::positiont) place = -1;
    if (usage == DeclUsage::color) place = 2 * static_cast<int>(DeclUsage::psize) + 1;
    return {!in_fvf, place, element.usage_index};
}

}  // namespace vbproc
