#pragma once

#include <algorithm>
#include <cstdint>
#include <map>

namespace vbproc::capture {

/// Bytes or vertices from `begin` up to but not including `end`. Signed, as a draw may reach before a buffer's start.
struct Range {
    std::int64_t begin = 0;
    std::int64_t end = 0;

    [[nodiscard]] bool empty() const { return end <= begin; }
    [[nodiscard]] std::int64_t size() const { return empty() ? 0 : end - begin; }
    [[nodiscard]] bool contains(Range other) const {
        return other.empty() || (begin <= other.begin && other.end <= end);
    }
    [[nodiscard]] Range within(Range other) const { return {std::max(begin, other.begin), std::min(end, other.end)}; }
    [[nodiscard]] bool overlaps(Range other) const { return !within(other).empty(); }
    /// The least range that holds both.
    [[nodiscard]] Range joined(Range other) const {
        if (empty() || other.empty()) return empty() ? other : *this;
        return {std::min(begin, other.begin), std::max(end, other.end)};
    }
};

/// A set of bytes. Appending to it, as a ring buffer does, takes no memory.
class RangeSet {
public:
    void add(Range range);
    void remove(Range range);
    void clear() { ends_.clear(); }

    [[nodiscard]] bool contains(Range range) const { return first_gap(range).empty(); }
    /// The first run of `window` that is in the set; empty if there is none.
    [[nodiscard]] Range first_part(Range window) const;
    /// The first run of `window` that is not in the set; empty if there is none.
    [[nodiscard]] Range first_gap(Range window) const;

private:
    using Ends = std::map<std::int64_t, std::int64_t>;

    /// The first run that ends after `position`.
    [[nodiscard]] Ends::const_iterator run_from(std::int64_t position) const;

    Ends ends_;  ///< By where they begin. No two runs touch.
};

}  // namespace vbproc::capture
