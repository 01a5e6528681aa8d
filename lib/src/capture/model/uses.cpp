#include "capture/model/uses.h"

#include <iterator>

namespace vbproc::capture {

void Uses::add(const Use& use, std::uint64_t done_before) {
    if (uses_.size() >= sweep_size_ || runs_since_sweep_ > max_runs) sweep(done_before);
    runs_since_sweep_ += use.footprint.items.stored_runs();
    uses_.push_back(use);
    extend_group_of(uses_.size() - 1);
}

void Uses::clear() {
    uses_.clear();
    group_extents_.clear();
}

void Uses::sweep(std::uint64_t done_before) {
    // No driver queues more, and a program that never presents must not fill the memory.
    constexpr std::ptrdiff_t max_draws_in_flight = 32768;
    const auto oldest = uses_.end() - std::min(std::ssize(uses_), max_draws_in_flight);
    auto kept = uses_.end();
    for (std::size_t runs = 0; kept != oldest && runs <= max_runs && std::prev(kept)->call >= done_before;) {
        runs += (--kept)->footprint.items.stored_runs();
    }
    uses_.erase(uses_.begin(), kept);
    runs_since_sweep_ = 0;
    group_extents_.clear();
    for (std::size_t index = 0; index < uses_.size(); ++index) extend_group_of(index);
    sweep_size_ = std::max(least_sweep_size, 2 * uses_.size());
}

void Uses::extend_group_of(std::size_t index) {
    if (index % group_size == 0) group_extents_.emplace_back();
    group_extents_.back() = group_extents_.back().joined(uses_[index].footprint.extent());
}

}  // namespace vbproc::capture
