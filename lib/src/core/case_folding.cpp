#include "core/case_folding.h"

#include <utf8.h>

#include <array>
#include <cstdint>

#include "core/words.h"

namespace vbproc {
namespace {

/// From `first` to `last`, every `step`-th code point is a capital, whose small letter lies `distance` further.
struct Capitals {
    std::uint32_t first;
    std::uint32_t last;
    std::uint32_t step;
    std::uint32_t distance;
};

constexpr std::array capital_ranges{
    Capitals{0xc0, 0xd6, 1, 32},   Capitals{0xd8, 0xde, 1, 32},   Capitals{0x100, 0x12e, 2, 1},
    Capitals{0x139, 0x147, 2, 1},  Capitals{0x14a, 0x176, 2, 1},  Capitals{0x179, 0x17d, 2, 1},
    Capitals{0x391, 0x3ab, 1, 32}, Capitals{0x400, 0x40f, 1, 80}, Capitals{0x410, 0x42f, 1, 32},
};

std::uint32_t small_letter(std::uint32_t code) {
    for (const auto& [first, last, step, distance] : capital_ranges) {
        if (code >= first && code <= last && (code - first) % step == 0) return code + distance;
    }
    return code;
}

}  // namespace

std::string fold_case(std::string_view name) {
    std::string lower = to_lower(name);
    if (!utf8::is_valid(lower.begin(), lower.end())) return lower;
    // Each small letter is as long as its capital.
    for (auto next = lower.begin(); next != lower.end();) {
        const auto start = next;
        const std::uint32_t code = utf8::unchecked::next(next);
        if (code >= capital_ranges.front().first) utf8::unchecked::append(small_letter(code), start);
    }
    return lower;
}

}  // namespace vbproc
