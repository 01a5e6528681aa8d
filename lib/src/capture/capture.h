// The functions of vbproc/capture.h, on a file that is open already or lies in memory.
#pragma once

#include "system/input_file.h"
#include "vbproc/capture.h"

namespace vbproc {

[[nodiscard]] CaptureAudit audit_capture(const InputFile& file, const CaptureProgress& progress = {});

CaptureExtent list_extractable_calls(const InputFile& file, const std::function<void(const ExtractableCall&)>& found,
                                     const CaptureProgress& progress = {});

[[nodiscard]] ExtractedCall extract_call(const InputFile& file, std::uint64_t call,
                                         const CaptureProgress& progress = {});

}  // namespace vbproc
