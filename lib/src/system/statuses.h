#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

#include "system/parallel.h"
#include "system/platform.h"

namespace vbproc {

/// On all threads, since nothing else of a batch can start until its files are known.
[[nodiscard]] inline std::vector<platform::FileStatus> statuses_of(std::span<const std::filesystem::path> paths) {
    std::vector<platform::FileStatus> statuses(paths.size());
    parallel_ranges(paths.size(), 64, [&](std::size_t first, std::size_t count) {
        for (std::size_t i = first; i < first + count; ++i) statuses[i] = platform::status_of(paths[i]);
    });
    return statuses;
}

}  // namespace vbproc
