// Large text files are read as chunks of whole lines, which threads scan side by side.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "system/input_file.h"

namespace vbproc {

/// The line, column and excerpt of some bytes of a text file. It counts the lines before them, so it is for messages.
[[nodiscard]] Location locate(const InputFile& file, std::uint64_t offset, std::size_t length);

/// A part of a file in memory, followed by line ends so that scanners need no other check for its end.
/// Loading again reuses the memory. The file must outlive the chunk's use.
class TextChunk {
public:
    static constexpr std::size_t padding_bytes = 80;

    /// How many chunks of lines the file has from byte `start` on.
    [[nodiscard]] static std::size_t count(const InputFile& file, std::uint64_t start = 0);

    /// Loads the lines that begin in chunk `index`, which may be none. A line that ends in a backslash stays with the
    /// next.
    void load_lines(const InputFile& file, std::size_t index, std::uint64_t start = 0);
    /// Loads the file's first `size` bytes.
    void load_head(const InputFile& file, std::size_t size);

    [[nodiscard]] std::string_view text() const { return text_; }
    /// How many chunks as large as this one would cover the rest of the file.
    [[nodiscard]] std::size_t chunks_to_come() const;
    /// Both are for a part of `text()`.
    [[nodiscard]] std::uint64_t offset_of(const char* place) const { return offset_ + (place - bytes_.data()); }
    [[nodiscard]] Location locate(std::string_view part) const {
        return vbproc::locate(*file_, offset_of(part.data()), part.size());
    }

private:
    void restart(const InputFile& file, std::uint64_t offset);
    /// Reads on until `size` bytes are in memory, or the file ends.
    void extend_to(std::size_t size);
    [[nodiscard]] std::size_t find_line_start(std::size_t from, std::size_t to) const;
    void set_text(std::size_t begin, std::size_t end);

    const InputFile* file_ = nullptr;
    std::uint64_t offset_ = 0;  ///< Of `bytes_` in the file.
    Buffer<char> bytes_;
    std::string_view text_;
};

}  // namespace vbproc
