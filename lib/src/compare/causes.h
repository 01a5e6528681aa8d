// Recognising the usual mistakes behind a difference.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "vbproc/compare.h"

namespace vbproc {

struct CauseFinder {
    VertexElement element;
    std::optional<Viewport> viewport;  ///< If either side knows it.
    std::uint32_t color_steps = 0;

    /// What would turn `a` into `b`, which differs from it. One vertex may fit by chance: a CauseTally decides.
    [[nodiscard]] std::optional<DifferenceCause> cause_of(const Vec4& a, const Vec4& b) const;
};

class CauseTally {
public:
    /// Counts one vertex, whose second component is `y` on side a.
    void add(const DifferenceCause& cause, float y);
    void merge(const CauseTally& later);

    /// The causes that explain too many of the `differing` vertices to be chance, the commonest first.
    [[nodiscard]] std::vector<DifferenceCause> convincing(std::size_t differing,
                                                          const std::optional<Viewport>& viewport) const;

private:
    struct Entry {
        DifferenceCause cause;
        float low_y = 0;
        float high_y = 0;
    };

    void add(const Entry& entry);

    std::vector<Entry> entries_;
};

}  // namespace vbproc
