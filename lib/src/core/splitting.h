#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

namespace vbproc {

/// The parts of `text` between any of the `separators`, empty ones too: always one more than there are separators.
[[nodiscard]] inline std::vector<std::string_view> split_at(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
        parts.push_back(text.substr(start, std::min(text.find_first_of(separators, start), text.size()) - start));
    }
    return parts;
}

/// Whether this byte of UTF-8 belongs to the character before it, so that text must not be cut there.
[[nodiscard]] constexpr bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

}  // namespace vbproc
