#pragma once

#include <string_view>

#include "system/input_file.h"

namespace vbproc {

/// The file as UTF-8 with no byte order mark. Only a BOM changes the encoding: other bytes pass through.
/// Plain UTF-8, the usual case, is not copied or read.
[[nodiscard]] InputFile as_utf8(const InputFile& file);

/// A whole text file in memory, as `as_utf8` gives it.
class TextFile {
public:
    explicit TextFile(const InputFile& file) : bytes_(as_utf8(file).read_all()) {}

    [[nodiscard]] std::string_view text() const { return {bytes_.data(), bytes_.size()}; }

private:
    Buffer<char> bytes_;
};

}  // namespace vbproc
