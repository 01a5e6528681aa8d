#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "io/scene/part.h"
#include "system/input_file.h"

namespace vbproc::gltf {

struct ByteRange {
    SharedBytes bytes;
    std::size_t size = 0;

    [[nodiscard]] std::string_view text() const { return {reinterpret_cast<const char*>(bytes.get()), size}; }
    /// The range must lie inside this one.
    [[nodiscard]] ByteRange part(std::size_t offset, std::size_t length) const {
        return {{bytes, bytes.get() + offset}, length};
    }
};

[[nodiscard]] ByteRange read_bytes(const InputFile& file);

struct Container {
    ByteRange json;                   ///< UTF-8, with no byte order mark.
    std::optional<ByteRange> binary;  ///< A GLB's BIN chunk.
};

/// Goes by the contents, as either form is found under the other's extension.
[[nodiscard]] Container open_container(const InputFile& file);

}  // namespace vbproc::gltf
