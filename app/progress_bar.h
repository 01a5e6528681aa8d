#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace vbproc::app {

/// "[#####---------------]  25%  2500/10.0k files  1200/s  0:06 left". `done` is below `total`.
[[nodiscard]] std::string progress_bar(std::uint64_t done, std::uint64_t total, std::string_view unit, double seconds);

}  // namespace vbproc::app
