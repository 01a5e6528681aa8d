#include "io/scene/expansion.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace vbproc {

ExpansionLimit::ExpansionLimit(Location model, std::uint64_t file_bytes)
    : model_(std::move(model)), file_bytes_(file_bytes) {}

void ExpansionLimit::add_side_file(std::uint64_t file_bytes) {
    file_bytes_ += file_bytes;
}

void ExpansionLimit::require(double bytes, std::string_view what) const {
    constexpr std::uint64_t mebibyte = 1 << 20;
    constexpr std::uint64_t least_mebibytes = 512;
    constexpr std::uint64_t ratio = 64;
    const std::uint64_t limit = std::max(least_mebibytes * mebibyte, ratio * file_bytes_);
    if (bytes <= static_cast<double>(limit)) return;
    throw Error{fmt::format("{} expand to more than the limit of {} MiB", what, limit / mebibyte), model_,
                fmt::format("a model may expand to {} MiB, or to {} times the size of its files if that is more",
                            least_mebibytes, ratio)};
}

void ExpansionLimit::spend(double bytes, std::string_view what) {
    spent_ += bytes;
    require(spent_, what);
}

}  // namespace vbproc
