// What the table of formats knows about a file, without reading it whole.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "system/input_file.h"

namespace vbproc {

enum class FileKind : std::uint8_t {
    mesh,   ///< Any file of a model format; a .vbd, .json or .csv with vertices that is not one of our dumps.
    dump,   ///< A .vbd, .json or .csv of XYZRHW vertices, as we write them.
    raw,    ///< A .raw or .bin, which says nothing about itself.
    other,  ///< All else: a state, a report, a spreadsheet, an extension that we do not read.
};

/// Whether the extension, in any letter case, is that of a format which we only read: OBJ, .x, glTF, PLY, STL.
[[nodiscard]] bool has_model_extension(const std::filesystem::path& path);

/// Goes by the extension, and for a .vbd, .json or .csv by the head of the file. One that is not a regular file or
/// cannot be read is `other`.
[[nodiscard]] FileKind kind_of_file(const std::filesystem::path& path);

/// Whether its contents are a vbd, json or csv dump, whatever its name says.
[[nodiscard]] bool holds_dump(const InputFile& file);

/// The format that `open_mesh` reads the file as: "OBJ", "vbd", ... Throws Error if there is none.
[[nodiscard]] std::string_view format_name(const InputFile& file);

/// Whether `open_mesh` needs a layout to read it. Throws Error for a format that we know and do not read.
[[nodiscard]] bool is_raw_buffer(const InputFile& file);

}  // namespace vbproc
