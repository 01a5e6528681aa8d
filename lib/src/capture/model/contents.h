#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "capture/model/range_set.h"

namespace vbproc::capture {

/// What a vertex or index buffer holds. A byte is undefined, known from the capture, or defined but not recorded, as
/// the results of ProcessVertices are. Memory is taken for the bytes written, not for the length that a buffer claims.
class Contents {
public:
    [[nodiscard]] const RangeSet& defined() const { return defined_; }
    [[nodiscard]] const RangeSet& known() const { return known_; }

    /// The bytes become known.
    void write(std::int64_t offset, std::span<const std::byte> bytes);
    /// The bytes are defined, but the capture does not say as what.
    void write_unrecorded(Range range);
    /// Bytes that were known may have changed unseen.
    void forget(Range range) { known_.remove(range); }
    /// Offers what `read` should give for bytes that are not known.
    void suggest(std::int64_t offset, std::span<const std::byte> bytes);
    void discard();

    /// Undefined bytes read as zeros, and unrecorded ones as what was last written or suggested.
    void read(std::int64_t offset, std::span<std::byte> into) const;
    /// From the first to the last known byte that writing these would change; empty if none would.
    [[nodiscard]] Range changes(std::int64_t offset, std::span<const std::byte> bytes) const;

private:
    /// The stored bytes from `range.begin`, as far as the range and one page go; may be fewer, or none.
    [[nodiscard]] std::span<const std::byte> stored(Range range) const;

    RangeSet defined_;
    RangeSet known_;
    std::unordered_map<std::int64_t, std::vector<std::byte>> pages_;
};

}  // namespace vbproc::capture
