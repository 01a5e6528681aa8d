// Files that a model names: an OBJ's materials, a glTF's buffers.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "system/input_file.h"
#include "vbproc/mesh_io.h"

namespace vbproc {

enum class SideFileReach : std::uint8_t {
    anywhere,
    /// For bytes that go into a dump as they are: a downloaded model must not pull other files in.
    under_model_folder,
};

/// Opens the file that `model` calls `name`, and tells `options.on_side_file` first. A name written on Windows is
/// found too: with backslashes or in another letter case. Empty if there is no such file.
/// Throws Error if it is not a regular file, or is out of reach (links are followed to decide that).
[[nodiscard]] std::optional<InputFile> open_side_file(const InputFile& model, std::string_view name,
                                                      SideFileReach reach, const ReadOptions& options);

}  // namespace vbproc
