#pragma once

#include <cstddef>
#include <functional>

namespace vbproc {

/// Runs `work`, and lets the library use `threads` threads for it; 0 is one for each core, as it is outside.
/// Threads start only when there is work to share, and no result depends on their number.
void with_threads(std::size_t threads, const std::function<void()>& work);

}  // namespace vbproc
