#pragma once

#include "capture/model/step.h"
#include "system/input_file.h"
#include "vbproc/capture.h"

namespace vbproc::capture {

/// Plays a capture's calls on a model of Direct3D 9, until its end or until `observer` is satisfied.
/// Throws Error if the file is no capture, or has no Direct3D 9 call before its end or its first damage.
CaptureExtent replay(const InputFile& file, Observer& observer, const CaptureProgress& progress);

}  // namespace vbproc::capture
