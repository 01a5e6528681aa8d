#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "vbproc/buffer.h"

namespace vbproc::gltf {

/// Empty if the text is not base64. The padding may be left out. tinygltf's decoder is far slower, and stops at a
/// wrong character without a word.
[[nodiscard]] std::optional<Buffer<std::byte>> decode_base64(std::string_view text);

/// Turns each `%20` into its byte; any other `%` stays.
[[nodiscard]] std::string decode_percents(std::string_view uri);

}  // namespace vbproc::gltf
