// The shared library of Highway 1.0 measures the timer's resolution whenever it is loaded, for benchmarks that we never
// run, and that takes as long as all the rest of a small job. A definition in the program takes the place of its own.
#include <cstdint>

namespace hwy::platform {

std::uint64_t TimerResolution() {  // NOLINT(misc-use-internal-linkage)
    return 1;
}

}  // namespace hwy::platform
