// The numbers that fill large files, read eight digits at a time. Nothing here checks for the end of the text: it must
// be followed by at least eight bytes that are no part of a number, as a TextChunk is.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/bytes.h"

namespace vbproc {

inline constexpr std::array<std::uint64_t, 11> powers_of_ten{
    1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000, 1'000'000'000, 10'000'000'000};

[[nodiscard]] constexpr bool is_digit(char byte) {
    return static_cast<unsigned char>(byte - '0') < 10;
}

/// The number that eight bytes of 0 to 9 spell. It joins them into pairs, and then the four pairs with two
/// multiplications that run side by side.
[[nodiscard, gnu::always_inline]] constexpr std::uint64_t eight_digits(std::uint64_t bytes) {
    constexpr std::uint64_t two_pairs = 0x000000ff000000ff;
    const std::uint64_t pairs = bytes * 10 + (bytes >> 8);
    return ((pairs & two_pairs) * (100 + (std::uint64_t{1'000'000} << 32)) +
            (pairs >> 16 & two_pairs) * (1 + (std::uint64_t{10'000} << 32))) >>
           32;
}

/// Reads runs of digits. A run is nearly always as long as the one before it in its column, so each column has a reader
/// that bets on that: the processor then starts on the next number without waiting to learn where this one ends.
class DigitReader {
public:
    /// Appends the digits at `at`, if any, to `value`, and returns their end. Past 19 digits the value wraps.
    [[gnu::always_inline]] const char* read(const char* at, std::uint64_t& value) {
        std::uint64_t digits = load_digits(at);
        while ((non_digits(digits) & watched_) != expected_) [[unlikely]] {
            const std::uint64_t stops = non_digits(digits);
            if (stops == 0) {
                value = value * powers_of_ten[8] + eight_digits(digits);
                at += 8;
                digits = load_digits(at);
            } else if ((stops & 0x80) != 0) {
                return at;
            } else {
                expect(stops);
            }
        }
        value = value * scale_ + eight_digits(digits << shift_);
        return at + length_;
    }

private:
    static std::uint64_t load_digits(const char* at) { return load_as<std::uint64_t>(at) ^ 0x3030303030303030; }

    /// The top bit of each byte above 9. Only the lowest one can be trusted.
    static std::uint64_t non_digits(std::uint64_t bytes) {
        return ((bytes + 0x7676767676767676) | bytes) & 0x8080808080808080;
    }

    void expect(std::uint64_t stops) {
        expected_ = stops & -stops;
        watched_ = 2 * expected_ - 1;
        length_ = std::countr_zero(stops) / 8;
        shift_ = 64 - 8 * length_;
        scale_ = powers_of_ten[length_];
    }

    // The bet: 1 to 7 digits, and then a byte that is none. At first it cannot be won.
    std::uint64_t watched_ = 0;
    std::uint64_t expected_ = 1;
    std::size_t length_ = 0;
    std::size_t shift_ = 0;
    std::uint64_t scale_ = 0;
};

namespace quick_float {

/// Within these, 1 to 18 digits times the power of ten is a normal float.
inline constexpr std::ptrdiff_t least_exponent = -37;
inline constexpr std::ptrdiff_t greatest_exponent = 19;

/// Each power of ten, and its negative.
inline constexpr auto scales = [] {
    std::array<std::array<double, 2>, greatest_exponent - least_exponent + 1> table{};
    double power = 1;
    for (std::ptrdiff_t exponent = 0; exponent <= -least_exponent; ++exponent, power *= 10) {
        table[-exponent - least_exponent] = {1 / power, -1 / power};
        if (exponent <= greatest_exponent) table[exponent - least_exponent] = {power, -power};
    }
    return table;
}();

/// A product with one of `scales` is off by fewer than 32 of a double's last places. That can change the float
/// only if it lies so near the middle between two.
[[nodiscard]] inline bool rounds_safely(double value) {
    constexpr std::uint64_t half = std::uint64_t{1} << 28;
    return ((std::bit_cast<std::uint64_t>(value) - half + 32) & (2 * half - 1)) > 64;
}

/// From the `e` on. Null if it has no digits or more than three.
[[nodiscard]] inline const char* add_exponent(const char* at, std::ptrdiff_t& exponent) {
    const bool negative = at[1] == '-';
    const char* const first = at + (negative || at[1] == '+' ? 2 : 1);
    std::ptrdiff_t size = 0;
    for (at = first; is_digit(*at) && at - first < 3; ++at) size = size * 10 + (*at - '0');
    exponent += negative ? -size : size;
    return at == first || is_digit(*at) ? nullptr : at;
}

}  // namespace quick_float

/// Gives the same value as `scan_float` and returns the number's end, or returns null to leave the case to it.
[[nodiscard, gnu::always_inline]] inline const char* scan_float_quickly(const char* at, DigitReader& decimals,
                                                                        float& value) {
    const auto negative = static_cast<std::size_t>(*at == '-');
    at += negative;
    const char* const first = at;
    if (!is_digit(*at)) return nullptr;
    std::uint64_t mantissa = *at - '0';
    while (is_digit(*++at)) mantissa = mantissa * 10 + (*at - '0');

    std::ptrdiff_t exponent = 0;
    if (*at == '.') {
        const char* const fraction = at + 1;
        at = decimals.read(fraction, mantissa);
        exponent = fraction - at;
    }
    // Seventeen digits after "0.00" are how programs print doubles, and zeros in front cannot wrap.
    if (at - first > 18) [[unlikely]] {
        const char* significant = first;
        while (*significant == '0' || *significant == '.') ++significant;
        if (at - significant > 18 || exponent < quick_float::least_exponent) return nullptr;
    }
    if ((*at | 0x20) == 'e') {
        at = quick_float::add_exponent(at, exponent);
        if (!at || exponent < quick_float::least_exponent || exponent > quick_float::greatest_exponent) return nullptr;
    }
    const double wide = static_cast<double>(static_cast<std::int64_t>(mantissa)) *
                        quick_float::scales[exponent - quick_float::least_exponent][negative];
    if (!quick_float::rounds_safely(wide)) return nullptr;
    value = static_cast<float>(wide);
    return at;
}

}  // namespace vbproc
