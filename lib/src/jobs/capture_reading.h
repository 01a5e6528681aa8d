// What `audit` and `extract` tell the user about reading a capture.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "vbproc/capture.h"
#include "vbproc/commands/console.h"

namespace vbproc {

/// `console` must outlive the result.
[[nodiscard]] CaptureProgress progress_on(Console& console);

/// Says on stderr what could not be read or checked, damage aside, and returns the same sentences.
std::vector<std::string> warn_of_gaps(const std::filesystem::path& capture, const CaptureExtent& extent,
                                      Console& console);

}  // namespace vbproc
