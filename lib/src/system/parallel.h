// These nest, and a single task runs on the calling thread without starting any other. If tasks throw, the exception
// of the lowest-numbered one comes out, so that an error does not depend on the number of threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace vbproc {

/// How many threads the caller's work may use.
[[nodiscard]] std::size_t thread_count();

/// Calls `task(i)` for each i below `count`, in any order.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// Cuts `total` items into ranges of `step`, the last one shorter, and calls `task(first, count)` for each.
void parallel_ranges(std::size_t total, std::size_t step, const std::function<void(std::size_t, std::size_t)>& task);

namespace detail {
using SlotTask = std::function<void(std::size_t index, std::size_t slot)>;
void run_in_order(std::size_t count, std::size_t slots, const SlotTask& produce, const SlotTask& consume);
}  // namespace detail

/// Calls `produce(i, slot)` for each i below `count` on any thread, then `consume(i, slot)` one at a time and in order.
/// A few Slots are made and handed round, so memory is bounded by the work in flight and buffers in them are reused.
template <class Slot, class Produce, class Consume>
void parallel_in_order(std::size_t count, Produce produce, Consume consume, std::size_t slots_per_thread = 2) {
    const std::size_t threads = count > 1 ? thread_count() : 1;
    std::vector<Slot> slots(threads > 1 ? std::min(count, threads * slots_per_thread) : 1);
    detail::run_in_order(
        count, slots.size(), [&](std::size_t index, std::size_t slot) { produce(index, slots[slot]); },
        [&](std::size_t index, std::size_t slot) { consume(index, slots[slot]); });
}

/// As `parallel_in_order` over the ranges of `parallel_ranges`: `produce(first, count, slot)`, then `consume(slot)`.
template <class Slot, class Produce, class Consume>
void parallel_ranges_in_order(std::size_t total, std::size_t step, Produce produce, Consume consume) {
    parallel_in_order<Slot>(
        (total + step - 1) / step,
        [&](std::size_t index, Slot& slot) { produce(index * step, std::min(step, total - index * step), slot); },
        [&](std::size_t, Slot& slot) { consume(slot); });
}

}  // namespace vbproc
