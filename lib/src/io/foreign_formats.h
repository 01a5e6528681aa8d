// Files that are taken for meshes but are something else. To refuse one is to throw an Error that names it.
#pragma once

#include <filesystem>
#include <string_view>

#include "system/input_file.h"

namespace vbproc {

/// The stand-in that Git leaves for a large file which was not fetched.
[[nodiscard]] bool is_lfs_pointer(const InputFile& file);
void refuse_lfs_pointer(const InputFile& file);

/// What the extension says that the file is, such as "an FBX model"; empty if it names none of these formats.
[[nodiscard]] std::string_view foreign_format_of(const std::filesystem::path& path);

/// Goes by the first bytes alone, so it also catches a file with the extension of a format that we do read.
void refuse_foreign_contents(const InputFile& file);

/// Goes by the extension, and then by the first bytes.
void refuse_foreign_format(const InputFile& file);

}  // namespace vbproc
