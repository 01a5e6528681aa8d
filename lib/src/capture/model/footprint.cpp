#include "capture/model/footprint.h"

#include <algorithm>
#include <limits>

#include "core/bytes.h"

namespace vbproc::capture {
namespace {

/// A buffer's offsets have 32 bits.
std::uint64_t key_of(Range bytes) {
    return static_cast<std::uint64_t>(bytes.begin) << 32 | static_cast<std::uint64_t>(bytes.end);
}

}  // namespace

const VertexSet* RememberedScans::find(Range bytes) const {
    const auto found = scans_.find(key_of(bytes));
    return found == scans_.end() ? nullptr : &found->second;
}

void RememberedScans::add(Range bytes, const VertexSet& named) {
    constexpr std::size_t max_scans = 16384;
    // Only ranges that overlap, as a progressive mesh's do, can have more runs than bytes.
    const auto max_runs = static_cast<std::size_t>(std::min<std::int64_t>(covered_.size(), 4 << 20));
    if (scans_.size() == max_scans || stored_runs_ > max_runs) clear();
    scans_.emplace(key_of(bytes), named);
    stored_runs_ += named.stored_runs();
    covered_ = covered_.joined(bytes);
}

void RememberedScans::clear() {
    if (!scans_.empty()) *this = {};
}

VertexSet IndexScanner::scan(std::span<const std::byte> indices, std::uint32_t index_size) {
    if (indices.size() < index_size) return {};
    return index_size == 2 ? scan_as<std::uint16_t>(indices) : scan_as<std::uint32_t>(indices);
}

template <class Index>
VertexSet IndexScanner::scan_as(std::span<const std::byte> indices) {
    const std::size_t count = indices.size() / sizeof(Index);
    const auto index_at = [&](std::size_t place) { return load_as<Index>(indices.data() + place * sizeof(Index)); };
    Index low = std::numeric_limits<Index>::max();
    Index high = 0;
    for (std::size_t place = 0; place < count; ++place) {
        low = std::min(low, index_at(place));
        high = std::max(high, index_at(place));
    }
    const Range extent{low, std::int64_t{high} + 1};

    runs_.clear();
    // Marking is the faster way, unless the indices are few and far apart.
    if (static_cast<std::size_t>(extent.size()) <= 32 * count) {
        marks_.assign(extent.size(), 0);
        std::uint8_t* marks = marks_.data();
        for (std::size_t place = 0; place < count; ++place) marks[index_at(place) - low] = 1;
        for (auto first = marks_.begin(); first != marks_.end();) {
            const auto last = std::find(first, marks_.end(), 0);
            add_to_runs({low + (first - marks_.begin()), low + (last - marks_.begin())});
            first = std::find(last, marks_.end(), 1);
        }
    } else {
        sorted_.resize(count);
        for (std::size_t place = 0; place < count; ++place) sorted_[place] = index_at(place);
        std::ranges::sort(sorted_);
        for (const std::int64_t index : sorted_) add_to_runs({index, index + 1});
    }
    return {extent, runs_.size() == 1 ? nullptr : std::make_shared<const std::vector<Range>>(runs_)};
}

void IndexScanner::add_to_runs(Range run) {
    if (!runs_.empty() && runs_.back().end >= run.begin) {
        runs_.back().end = run.end;
    } else {
        runs_.push_back(run);
    }
}

Range Footprint::first_part(Range window) const {
    if (!extent().overlaps(window)) return {};
    const std::span<const Range> runs = items.runs ? std::span{*items.runs} : std::span{&items.extent, 1};
    const Range run =
        *std::ranges::partition_point(runs, [&](Range each) { return bytes_of(each).end <= window.begin; });
    if (stride <= size) return bytes_of(run).within(window);

    // The items have padding between them, so a part is one item.
    const std::int64_t past_first = window.begin - bytes_of({run.begin, run.begin + 1}).end;
    const std::int64_t item = run.begin + (past_first < 0 ? 0 : past_first / stride + 1);
    return bytes_of({item, item + 1}).within(window);
}

Range Footprint::first_outside(const RangeSet& set, Range window) const {
    window = window.within(extent());
    for (Range gap; !(gap = set.first_gap(window)).empty(); window.begin = gap.end) {
        if (const Range part = first_part(gap); !part.empty()) return part;
    }
    return {};
}

}  // namespace vbproc::capture
