#pragma once

#include <algorithm>
#include <chrono>
#include <limits>

namespace vbproc {

/// Of the fastest of `runs` calls, after one to warm up.
template <class Call>
double best_seconds(int runs, Call call) {
    call();
    double best = std::numeric_limits<double>::infinity();
    for (int run = 0; run < runs; ++run) {
        const auto start = std::chrono::steady_clock::now();
        call();
        best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
}

}  // namespace vbproc
