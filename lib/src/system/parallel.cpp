#include "system/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <mutex>

#include "vbproc/threads.h"

namespace vbproc {

void with_threads(std::size_t threads, const std::function<void()>& work) {
    if (threads == 0) return work();
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(static_cast<int>(threads)).execute(work);
}

std::size_t thread_count() {
    return tbb::this_task_arena::max_concurrency();
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
    if (count <= 1 || thread_count() == 1) {
        for (std::size_t index = 0; index < count; ++index) task(index);
        return;
    }
    std::mutex mutex;
    std::atomic<std::size_t> first_failed = count;
    std::exception_ptr failure;
    const auto guarded = [&](std::size_t index) {
        if (index > first_failed) return;
        try {
            task(index);
        } catch (...) {
            const std::scoped_lock lock(mutex);
            if (index > first_failed) return;
            first_failed = index;
            failure = std::current_exception();
        }
    };
    // Isolated, so that a waiting thread takes up no outer task: that would hold a second file in memory.
    tbb::this_task_arena::isolate([&] {
        tbb::task_group_context context(tbb::task_group_context::isolated);
        tbb::parallel_for(0UZ, count, guarded, context);
    });
    if (failure) std::rethrow_exception(failure);
}

void parallel_ranges(std::size_t total, std::size_t step, const std::function<void(std::size_t, std::size_t)>& task) {
    parallel_for((total + step - 1) / step,
                 [&](std::size_t index) { task(index * step, std::min(step, total - index * step)); });
}

void detail::run_in_order(std::size_t count, std::size_t slots, const SlotTask& produce, const SlotTask& consume) {
    if (slots == 1) {
        for (std::size_t index = 0; index < count; ++index) {
            produce(index, 0);
            consume(index, 0);
        }
        return;
    }
    // At most `slots` tasks are in flight and they end in order, so task i is alone in slot i % slots.
    std::vector<std::exception_ptr> failures(slots);
    std::size_t next = 0;
    const auto deal = [&](tbb::flow_control& control) {
        if (next == count) control.stop();
        return next++;
    };
    const auto work = [&](std::size_t index) {
        try {
            produce(index, index % slots);
        } catch (...) {
            failures[index % slots] = std::current_exception();
        }
        return index;
    };
    const auto collect = [&](std::size_t index) {
        if (failures[index % slots]) std::rethrow_exception(failures[index % slots]);
        consume(index, index % slots);
    };
    tbb::this_task_arena::isolate([&] {
        tbb::task_group_context context(tbb::task_group_context::isolated);
        tbb::parallel_pipeline(slots,
                               tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, deal) &
                                   tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, work) &
                                   tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, collect),
                               context);
    });
}

}  // namespace vbproc
