// Which vertices a call names, and which bytes of a buffer that makes it read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "capture/model/range_set.h"

namespace vbproc::capture {

struct VertexSet {
    Range extent;
    /// In order. Null if the set is all of `extent`, as it mostly is.
    std::shared_ptr<const std::vector<Range>> runs;

    [[nodiscard]] std::size_t stored_runs() const { return runs ? runs->size() : 0; }
};

/// What ranges of one index buffer name, so that a mesh which is drawn in each frame is scanned once.
class RememberedScans {
public:
    /// Null if these bytes have not been scanned.
    [[nodiscard]] const VertexSet* find(Range bytes) const;
    void add(Range bytes, const VertexSet& named);
    void clear();

private:
    std::unordered_map<std::uint64_t, VertexSet> scans_;
    std::size_t stored_runs_ = 0;
    Range covered_;
};

/// Finds the vertices that indices name. It keeps its working memory from one list to the next.
class IndexScanner {
public:
    /// `index_size` is 2 or 4.
    [[nodiscard]] VertexSet scan(std::span<const std::byte> indices, std::uint32_t index_size);

private:
    template <class Index>
    VertexSet scan_as(std::span<const std::byte> indices);
    void add_to_runs(Range run);

    std::vector<std::uint8_t> marks_;
    std::vector<std::uint32_t> sorted_;
    std::vector<Range> runs_;
};

/// Item i of `items` covers `size` bytes from `origin + i * stride`.
struct Footprint {
    std::int64_t origin = 0;
    std::int64_t stride = 0;
    std::int64_t size = 0;
    VertexSet items;

    [[nodiscard]] Range bytes_of(Range run) const {
        return run.empty() ? Range{} : Range{origin + run.begin * stride, origin + (run.end - 1) * stride + size};
    }
    [[nodiscard]] Range extent() const { return bytes_of(items.extent); }
    /// The first run of covered bytes inside `window`; empty if there is none.
    [[nodiscard]] Range first_part(Range window) const;
    /// The first run of covered bytes inside `window` that `set` lacks; empty if there is none.
    [[nodiscard]] Range first_outside(const RangeSet& set, Range window) const;
};

}  // namespace vbproc::capture
