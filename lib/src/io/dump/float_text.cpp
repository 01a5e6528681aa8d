#include "io/dump/float_text.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "core/bytes.h"
#include "io/text/quick_numbers.h"

namespace vbproc {
namespace {

/// In this range, neither form has an exponent.
bool is_of_everyday_size(float value) {
    return std::abs(value) >= 1e-3F && std::abs(value) < 1e5F;
}

/// Each of the eight digits in a byte, the first in the lowest: halves, quarters and eighths are split all at once.
std::uint64_t spread_digits(std::uint64_t number) {
    const std::uint64_t fours = number / 10'000 | (number % 10'000) << 32;
    const std::uint64_t hundreds = (fours * 10'486 >> 20) & 0x0000007f'0000007f;
    const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const std::uint64_t tens = (twos * 103 >> 10) & 0x000f000f'000f000f;
    return tens | (twos - 10 * tens) << 8;
}

/// Prints `digits`, of which there are up to 9, times 10 to the `exponent`. The value is of everyday size.
/// Whole words are stored over each other, since reading back what was just stored in parts is slow.
[[gnu::always_inline]] inline char* print_decimal(char* out, bool negative, std::uint32_t digits, int exponent) {
    constexpr std::uint64_t zeros = 0x30303030'30303030;
    const std::uint32_t ninth = digits / 100'000'000;
    const int has_ninth = ninth != 0 ? 1 : 0;
    const std::uint64_t last_eight = spread_digits(digits - ninth * 100'000'000);
    const int leading_zeros = std::min(std::countr_zero(last_eight | has_ninth) / 8, 7);
    // The word holds the digits after the ninth, or all if there are fewer.
    const std::uint64_t word = last_eight >> 8 * leading_zeros | zeros;
    const int length = 8 - leading_zeros - std::countl_zero(last_eight) / 8;
    const int point = 8 - leading_zeros + exponent;

    *out = '-';
    out += negative ? 1 : 0;
    if (point + has_ninth <= 0) {
        store_as(out, zeros);
        out[1] = '.';
        out += 2 - point;
        out[-1] = static_cast<char>(out[-1] + ninth);
        store_as(out, word);
        return out + length;
    }
    *out = static_cast<char>('0' + ninth);
    out += has_ninth;
    store_as(out, word);
    out[point] = '.';
    store_as(out + point + 1, word >> 8 * point);
    return length > point ? out + length + 1 : out + point;
}

}  // namespace

char* print_shortest(char* out, float value) {
    if (!is_of_everyday_size(value)) return std::to_chars(out, out + float_text_room, value).ptr;
    // At these sizes 64 bits hold every product exactly, so the search needs no table of wide powers and no branch.
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const std::uint64_t mantissa = (bits & 0x7fffff) | 0x800000;
    const int shift = 150 - static_cast<int>(bits >> 23 & 0xff);
    // With this many decimals, from one to ten decimal numbers read back as the value. At most one ends in 0.
    const int decimals = (shift * 1233 >> 12) + 1;
    const std::uint64_t gap = powers_of_ten[decimals];
    const std::uint64_t scaled = mantissa * gap;
    const std::uint64_t shorter = ((scaled + gap / 2) >> shift) / 10 * 10;
    const std::uint64_t nearest = (scaled + (std::uint64_t{1} << (shift - 1)) - 1 + (scaled >> shift & 1)) >> shift;
    const std::uint64_t reads_back = -static_cast<std::uint64_t>(shorter << shift > scaled - gap / 2);
    const std::uint64_t digits = (shorter & reads_back) | (nearest & ~reads_back);
    return print_decimal(out, value < 0, static_cast<std::uint32_t>(digits), -decimals);
}

char* print_six_digits(char* out, float value) {
    if (!is_of_everyday_size(value)) {
        return std::to_chars(out, out + float_text_room, value, std::chars_format::general, 6).ptr;
    }
    // The products are exact: 24 bits times at most 5^8 fit a double.
    double scaled = std::abs(value);
    int exponent = 0;
    for (; scaled < 1e5; --exponent) scaled *= 10;
    return print_decimal(out, value < 0, static_cast<std::uint32_t>(std::lrint(scaled)), exponent);
}

}  // namespace vbproc
