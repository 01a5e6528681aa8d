#include "jobs/capture_reading.h"

#include <fmt/core.h>

#include "core/words.h"

namespace vbproc {

CaptureProgress progress_on(Console& console) {
    return [&console](std::uint64_t done, std::uint64_t total) { console.progress(done, total, "bytes"); };
}

std::vector<std::string> warn_of_gaps(const std::filesystem::path& capture, const CaptureExtent& extent,
                                      Console& console) {
    std::vector<std::string> gaps;
    if (extent.cut) {
        gaps.push_back(fmt::format("the capture is cut off, as after a crash; it is used as far as it is whole, {}",
                                   counted(extent.calls, "call")));
    } else if (extent.unfinished_call && !extent.damage) {
        gaps.push_back(
            fmt::format("the capture is cut off inside {}, which never returned; the program may have "
                        "crashed there",
                        *extent.unfinished_call));
    }
    if (extent.unchecked_calls > 0) {
        gaps.push_back(fmt::format("{} on objects whose creation is not in the capture, and could not be checked",
                                   counted(extent.unchecked_calls, "call is", "calls are")));
    }
    for (const std::string& gap : gaps) {
        console.write_text(Channel::err, fmt::format("{}: warning: {}\n", printable(capture.string()), gap));
    }
    return gaps;
}

}  // namespace vbproc
