#pragma once

#include <string>
#include <unordered_map>

#include "system/input_file.h"
#include "vbproc/finding.h"
#include "vbproc/render_state.h"

namespace vbproc::obj {

using MaterialLibrary = std::unordered_map<std::string, Material>;

/// Adds the file's materials; of two with one name, the first counts. Throws Error for a malformed number.
void read_mtl(const InputFile& file, MaterialLibrary& library, Findings& warnings);

}  // namespace vbproc::obj
