#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "vbproc/vertex_layout.h"

namespace vbproc {

/// What the bytes say of one element. A weight above 0 speaks for it, in the units of RankedFvf::rarity.
struct Evidence {
    double weight = 0;
    std::string reason;
};

/// A sample of a buffer's vertices under one stride, as columns of 32-bit words.
class WordColumns {
public:
    /// `bytes` must hold a vertex.
    WordColumns(std::span<const std::byte> bytes, std::uint32_t stride);

    /// How well the words at the element's offset suit it.
    [[nodiscard]] Evidence evidence_for(const VertexElement& element) const;

    /// Bits that it takes to tell a word's sign and magnitude, given its column. A wrong stride mixes the columns,
    /// which takes more.
    [[nodiscard]] double disorder() const;

private:
    std::vector<std::uint32_t> words_;
    std::size_t width_;
};

}  // namespace vbproc
