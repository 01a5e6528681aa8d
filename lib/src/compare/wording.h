// Differences as findings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "vbproc/compare.h"

namespace vbproc {

/// Items of two lists that are not the same: clip codes, or triangles.
template <class Item>
struct ItemTally {
    struct Pair {
        std::size_t number = 0;
        Item a{};
        Item b{};
    };

    std::size_t count = 0;
    std::vector<Pair> first;
};

using IndexTriple = std::array<std::uint32_t, 3>;

struct TriangleTally : ItemTally<IndexTriple> {
    std::size_t reversed = 0;  ///< Those with the same corners in the opposite order.
};

struct DifferenceWording {
    const ComparedSide& a;
    const ComparedSide& b;

    [[nodiscard]] Finding layouts() const;
    [[nodiscard]] Finding vertex_counts() const;
    [[nodiscard]] Finding element(const ElementDifference& difference) const;
    [[nodiscard]] Finding clip_codes(const ItemTally<ClipCode>& tally) const;
    [[nodiscard]] Finding triangle_counts() const;
    [[nodiscard]] Finding triangles(const TriangleTally& tally) const;
    [[nodiscard]] Finding texcoord_indices() const;

private:
    [[nodiscard]] Finding finding(const Rule& rule, std::string message) const;
    [[nodiscard]] std::string in_vertices(std::size_t count) const;
    void add_cause(const DifferenceCause& cause, std::size_t differing, Finding& finding) const;
};

}  // namespace vbproc
