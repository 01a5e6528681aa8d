#include "io/text/text_chunk.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "core/locator.h"

namespace vbproc {
namespace {

/// Small enough that a chunk and what is made of it stay in a core's cache.
constexpr std::size_t lines_chunk_bytes = 256UZ << 10;
constexpr std::size_t max_line_bytes = 64UZ << 20;
/// How far back from a line's start we look for a backslash. Neighbouring chunks both see this much, so they agree.
constexpr std::size_t look_back_bytes = 256;

struct LineStart {
    std::uint64_t offset = 0;
    std::uint64_t number = 1;
};

/// The start of the line that holds `offset`.
LineStart line_holding(const InputFile& file, std::uint64_t offset) {
    constexpr std::size_t lane_count = 64;
    LineStart line;
    Buffer<char> block;
    for (std::uint64_t done = 0; done < offset; done += lines_chunk_bytes) {
        const std::size_t size = std::min<std::uint64_t>(lines_chunk_bytes, offset - done);
        // One more byte tells a CR from a CRLF.
        const std::size_t with_next = std::min<std::uint64_t>(size + 1, file.size() - done);
        block.resize(size + lane_count + 1);
        file.read(done, std::as_writable_bytes(std::span{block}.first(with_next)));
        std::fill(block.begin() + with_next, block.end(), ' ');
        const auto ends_line = [bytes = block.data()](std::size_t i) {
            return static_cast<int>(bytes[i] == '\n') |
                   (static_cast<int>(bytes[i] == '\r') & static_cast<int>(bytes[i + 1] != '\n'));
        };
        // A loop of fixed length with no branch becomes vector instructions.
        for (std::size_t first = 0; first < size; first += lane_count) {
            std::uint8_t ends = 0;
            for (std::size_t i = 0; i < lane_count; ++i) ends = static_cast<std::uint8_t>(ends + ends_line(first + i));
            line.number += ends;
        }
        if (size % lane_count != 0) line.number -= ends_line(size);
        std::size_t start = size;
        while (start > 0 && ends_line(start - 1) == 0) --start;
        if (start > 0) line.offset = done + start;
    }
    return line;
}

}  // namespace

Location locate(const InputFile& file, std::uint64_t offset, std::size_t length) {
    constexpr std::size_t excerpt_bytes = 256;
    offset = std::min(offset, file.size());
    const LineStart line = line_holding(file, offset);
    Buffer<char> text(std::min(offset + excerpt_bytes, file.size()) - line.offset);
    file.read(line.offset, std::as_writable_bytes(std::span{text}));
    return Locator(file.location().file, {text.data(), text.size()}, line.number).at(offset - line.offset, length);
}

std::size_t TextChunk::count(const InputFile& file, std::uint64_t start) {
    return (file.size() - start + lines_chunk_bytes - 1) / lines_chunk_bytes;
}

void TextChunk::load_lines(const InputFile& file, std::size_t index, std::uint64_t start) {
    const std::size_t lead = index == 0 ? 0 : look_back_bytes;
    const std::size_t share_end = lead + lines_chunk_bytes;
    restart(file, start + std::uint64_t{index} * lines_chunk_bytes - lead);
    std::size_t overhang = 1024;
    extend_to(share_end + overhang);

    const std::size_t own_end = std::min(share_end, bytes_.size());
    const std::size_t begin = index == 0 ? 0 : find_line_start(lead, own_end);
    if (begin == own_end) return set_text(0, 0);
    std::size_t end = find_line_start(own_end, bytes_.size());
    while (end == bytes_.size() && offset_ + end < file.size()) {
        if (overhang > lines_chunk_bytes && bytes_.back() == '\0') {
            throw Error{"the file runs into NUL bytes, as an unfinished download or copy does", file.location()};
        }
        if (overhang >= max_line_bytes) {
            throw Error{fmt::format("a line is longer than the limit of {} MiB", max_line_bytes >> 20),
                        file.location()};
        }
        overhang *= 4;
        extend_to(share_end + overhang);
        end = find_line_start(end, bytes_.size());
    }
    set_text(begin, end);
}

void TextChunk::load_head(const InputFile& file, std::size_t size) {
    restart(file, 0);
    extend_to(size);
    set_text(0, bytes_.size());
}

std::size_t TextChunk::chunks_to_come() const {
    const std::size_t size = std::max(text_.size(), lines_chunk_bytes);
    return (file_->size() - offset_of(text_.data() + text_.size()) + size - 1) / size;
}

void TextChunk::restart(const InputFile& file, std::uint64_t offset) {
    file_ = &file;
    offset_ = offset;
    bytes_.clear();
}

void TextChunk::extend_to(std::size_t size) {
    const std::size_t loaded = bytes_.size();
    size = std::min<std::uint64_t>(size, file_->size() - offset_);
    bytes_.reserve(size + padding_bytes);
    bytes_.resize(size);
    file_->read(offset_ + loaded, std::as_writable_bytes(std::span{bytes_}.subspan(loaded)));
}

/// `to` if no line starts before it.
std::size_t TextChunk::find_line_start(std::size_t from, std::size_t to) const {
    for (std::size_t at = from; at < to; ++at) {
        if (bytes_[at - 1] != '\n' && (bytes_[at - 1] != '\r' || bytes_[at] == '\n')) continue;
        std::string_view before(bytes_.data() + at - look_back_bytes, look_back_bytes - 1);
        if (bytes_[at - 1] == '\n' && before.ends_with('\r')) before.remove_suffix(1);
        const std::size_t last = before.find_last_not_of(" \t");
        if (last != std::string_view::npos && before[last] != '\\') return at;
    }
    return to;
}

void TextChunk::set_text(std::size_t begin, std::size_t end) {
    bytes_.resize(end);
    bytes_.resize(end + padding_bytes, '\n');
    text_ = {bytes_.data() + begin, end - begin};
}

}  // namespace vbproc
