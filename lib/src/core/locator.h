#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "vbproc/error.h"

namespace vbproc {

/// Turns byte offsets in a text into lines, columns and excerpts, so that scanners need not count lines.
/// Lines end in LF, CRLF or CR. Asking in rising order costs one pass over the text in all.
class Locator {
public:
    /// `text` must outlive it. Its first line has the number `first_line`.
    Locator(std::string file, std::string_view text, std::uint64_t first_line = 1);

    /// Marks `length` bytes from `offset`, or as many as are on that line.
    [[nodiscard]] Location at(std::size_t offset, std::size_t length = 1);
    /// Marks `part`, which lies inside the text.
    [[nodiscard]] Location of(std::string_view part) { return at(part.data() - text_.data(), part.size()); }

private:
    struct Cursor {
        std::size_t offset = 0;
        std::size_t line_start = 0;
        std::uint64_t lines_passed = 0;
        std::uint64_t column = 1;
    };

    std::string file_;
    std::string_view text_;
    std::uint64_t first_line_;
    Cursor cursor_;
};

}  // namespace vbproc
