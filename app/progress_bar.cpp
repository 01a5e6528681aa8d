#include "progress_bar.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace vbproc::app {
namespace {

std::string rounded(double count) {
    if (count >= 1e9) return fmt::format("{:.1f}G", count / 1e9);
    if (count >= 1e6) return fmt::format("{:.1f}M", count / 1e6);
    if (count >= 1e4) return fmt::format("{:.1f}k", count / 1e3);
    return fmt::format("{:g}", count < 10 ? std::round(count * 10) / 10 : std::round(count));
}

}  // namespace

std::string progress_bar(std::uint64_t done, std::uint64_t total, std::string_view unit, double seconds) {
    constexpr std::size_t cells = 20;
    constexpr double longest_wait = 99 * 3600;
    const auto part = static_cast<double>(done);
    const auto whole = static_cast<double>(total);
    std::string bar =
        fmt::format("[{:-<{}}] {:3.0f}%  {}/{} {}", std::string(static_cast<std::size_t>(part / whole * cells), '#'),
                    cells, std::floor(100 * part / whole), rounded(part), rounded(whole), unit);
    if (done == 0) return bar;
    const double rate = part / seconds;
    const auto left = static_cast<std::uint32_t>(std::min(std::ceil((whole - part) / rate), longest_wait));
    return bar + fmt::format("  {}/s  {}:{:02} left", rounded(rate), left / 60, left % 60);
}

}  // namespace vbproc::app
