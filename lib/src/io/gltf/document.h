#pragma once

#include <tiny_gltf.h>

#include <vector>

#include "io/gltf/container.h"
#include "io/gltf/outline.h"

namespace vbproc::gltf {

/// A glTF file, loaded. Every index in `model` is in range, or -1 where the file has none.
struct Document {
    Outline outline;
    tinygltf::Model model;
    std::vector<ByteRange> buffers;
};

}  // namespace vbproc::gltf
