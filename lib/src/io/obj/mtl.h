#pragma once

#include <string>
#include <vector>

#include "system/input_file.h"
#include "vbproc/finding.h"
#include "vbproc/render_state.h"

namespace vbproc::obj {

struct NamedMaterial {
    std::string name;
    Material material;
};
using MaterialLibrary = std::vector<NamedMaterial>;

/// Appends the file's materials. Throws Error for a malformed number.
void read_mtl(const InputFile& file, MaterialLibrary& library, Findings& warnings);

}  // namespace vbproc::obj
