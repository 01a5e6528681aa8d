#include "io/dump/float_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>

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
char* print_decimal(char* out, bool negative, std::uint32_t digits, int exponent) {
    constexpr std::uint64_t zeros = 0x30303030'30303030;
    constexpr int digits_end = 16;
    const std::uint64_t ninth = digits / 100'000'000;
    const std::uint64_t last_eight = spread_digits(digits % 100'000'000);
    const std::array<std::uint64_t, 4> padded{zeros | ninth << 56, zeros | last_eight, zeros, zeros};
    const char* text = reinterpret_cast<const char*>(padded.data());

    const int point = digits_end + exponent;
    const int start = std::min(ninth != 0 ? 7 : 8 + std::countr_zero(last_eight) / 8, point - 1);
    const int end = digits_end - std::countl_zero(last_eight) / 8;
    *out = '-';
    out += negative ? 1 : 0;
    std::memcpy(out, text + start, 8);
    out += point - start;
    *out = '.';
    std::memcpy(out + 1, text + point, 12);
    return end > point ? out + 1 + (end - point) : out;
}

}  // namespace

char* print_shortest(char* out, float value) {
    if (!is_of_everyday_size(value)) return std::to_chars(out, out + float_text_room, value).ptr;
    // fmt's digits without its layout, which differs between its versions.
    const auto decimal = fmt::detail::dragonbox::to_decimal(std::abs(value));
    return print_decimal(out, value < 0, decimal.significand, decimal.exponent);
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
