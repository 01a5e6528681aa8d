#pragma once

#include "system/input_file.h"
#include "vbproc/finding.h"
#include "vbproc/fvf.h"

namespace vbproc {

/// A note if the bytes of a raw buffer speak against `fvf`, and for an FVF of another stride.
[[nodiscard]] Findings diagnose_stride(const InputFile& buffer, Fvf fvf);

}  // namespace vbproc
