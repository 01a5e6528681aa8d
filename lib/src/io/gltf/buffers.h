#pragma once

#include <vector>

#include "io/gltf/container.h"
#include "io/gltf/outline.h"
#include "vbproc/mesh_io.h"

namespace vbproc::gltf {

/// The bytes of each buffer, exactly as many as it declares: from the BIN chunk, a data URI, or a regular file under
/// the model's folder. One with none of these, as meshopt's fallback has, is empty.
[[nodiscard]] std::vector<ByteRange> load_buffers(const Outline& outline, const Container& container,
                                                  const InputFile& model, const ReadOptions& options,
                                                  ExpansionLimit& limit);

}  // namespace vbproc::gltf
