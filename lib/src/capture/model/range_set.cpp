#include "capture/model/range_set.h"

#include <iterator>

namespace vbproc::capture {

void RangeSet::add(Range range) {
    if (range.empty()) return;
    auto next = ends_.upper_bound(range.begin);
    const bool extends = next != ends_.begin() && std::prev(next)->second >= range.begin;
    std::int64_t& end = (extends ? std::prev(next) : ends_.emplace_hint(next, range.begin, range.end))->second;
    end = std::max(end, range.end);
    for (; next != ends_.end() && next->first <= end; next = ends_.erase(next)) end = std::max(end, next->second);
}

void RangeSet::remove(Range range) {
    if (range.empty()) return;
    for (auto run = run_from(range.begin); run != ends_.end() && run->first < range.end;) {
        const auto [begin, end] = *run;
        run = ends_.erase(run);
        if (begin < range.begin) ends_.emplace(begin, range.begin);
        if (end > range.end) ends_.emplace(range.end, end);
    }
}

Range RangeSet::first_part(Range window) const {
    const auto run = run_from(window.begin);
    return run == ends_.end() ? Range{} : window.within({run->first, run->second});
}

Range RangeSet::first_gap(Range window) const {
    auto run = run_from(window.begin);
    if (run != ends_.end() && run->first <= window.begin) window.begin = (run++)->second;
    if (run != ends_.end()) window.end = std::min(window.end, run->first);
    return window;
}

RangeSet::Ends::const_iterator RangeSet::run_from(std::int64_t position) const {
    const auto next = ends_.upper_bound(position);
    return next != ends_.begin() && std::prev(next)->second > position ? std::prev(next) : next;
}

}  // namespace vbproc::capture
