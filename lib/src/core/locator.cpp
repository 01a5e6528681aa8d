#include "core/locator.h"

#include <algorithm>
#include <utility>

#include "core/splitting.h"

namespace vbproc {

Locator::Locator(std::string file, std::string_view text, std::uint64_t first_line)
    : file_(std::move(file)), text_(text), first_line_(first_line) {}

Location Locator::at(std::size_t offset, std::size_t length) {
    offset = std::min(offset, text_.size());
    if (offset < cursor_.offset) cursor_ = {};
    for (; cursor_.offset < offset; ++cursor_.offset) {
        const char byte = text_[cursor_.offset];
        if (byte == '\n' || (byte == '\r' && !text_.substr(cursor_.offset + 1).starts_with('\n'))) {
            cursor_.line_start = cursor_.offset + 1;
            cursor_.column = 1;
            ++cursor_.lines_passed;
        } else if (!continues_character(byte)) {
            ++cursor_.column;
        }
    }

    constexpr std::size_t most_before = 80;
    constexpr std::size_t most_in_all = 160;
    std::size_t start = offset - cursor_.line_start > most_before ? offset - most_before / 2 : cursor_.line_start;
    while (start < offset && continues_character(text_[start])) ++start;
    std::size_t end = std::min(start + most_in_all, text_.size());
    while (end > offset && end < text_.size() && continues_character(text_[end])) --end;
    std::string_view excerpt = text_.substr(start, end - start);
    excerpt = excerpt.substr(0, excerpt.find_first_of("\r\n"));

    const std::size_t mark_start = std::min(offset - start, excerpt.size());
    return {.file = file_,
            .line = first_line_ + cursor_.lines_passed,
            .column = cursor_.column,
            .excerpt = std::string(excerpt),
            .mark_start = mark_start,
            .mark_length = std::min(length, excerpt.size() - mark_start)};
}

}  // namespace vbproc
