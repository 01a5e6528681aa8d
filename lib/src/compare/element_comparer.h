// Comparing one element across chunks of vertices.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "compare/causes.h"
#include "vbproc/compare.h"

namespace vbproc {

/// How many differences of each kind are kept to be shown.
inline constexpr std::size_t differences_shown = 3;

/// What some vertices showed. Tallies of consecutive chunks merge in order.
struct ElementTally {
    std::size_t count = 0;
    DifferingVertex worst;
    std::vector<DifferingVertex> first;
    CauseTally causes;

    void merge(const ElementTally& later);
};

class ElementComparer {
public:
    /// The elements have the same usage and index, and belong to the layouts of `a` and `b`.
    ElementComparer(const MeshInfo& a, const VertexElement& in_a, const MeshInfo& b, const VertexElement& in_b,
                    const Tolerances& tolerances);

    /// Both spans hold the same number of vertices, from the one numbered `first`.
    [[nodiscard]] ElementTally compare(std::span<const std::byte> a, std::span<const std::byte> b,
                                       std::size_t first) const;

    [[nodiscard]] ElementDifference summary(const ElementTally& tally) const;

private:
    struct Side {
        VertexElement element;
        std::size_t stride = 0;
    };

    [[nodiscard]] Vec4 value_of(const VertexElement& element, const std::byte* vertex) const;
    [[nodiscard]] bool agree(float a, float b, std::size_t component) const;
    /// Fills in the component and the amount, and says whether there is any difference.
    [[nodiscard]] bool measure(DifferingVertex& pair) const;

    Side a_;
    Side b_;
    std::uint32_t components_;
    bool exact_;
    std::array<double, 4> absolute_{};
    double relative_ = 0;
    CauseFinder cause_finder_;
};

/// Whether the element's values are compared and shown as r, g, b, a from 0 to 255.
[[nodiscard]] bool is_packed_color(const VertexElement& element);

}  // namespace vbproc
