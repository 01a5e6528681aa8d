#include "io/dump/field_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>

#include "core/words.h"

namespace vbproc {
namespace {

constexpr std::uint32_t sign_bit = 0x80000000;
constexpr std::uint32_t infinity_bits = 0x7f800000;
constexpr std::uint32_t quiet_nan_bits = 0x7fc00000;

char* put(char* out, std::string_view text) {
    return std::ranges::copy(text, out).out;
}

char* put_hex_byte(char* out, std::uint32_t byte) {
    constexpr std::string_view digits = "0123456789abcdef";
    out[0] = digits[byte >> 4 & 0xf];
    out[1] = digits[byte & 0xf];
    return out + 2;
}

char* put_hex_dword(char* out, std::uint32_t dword) {
    out = put_hex_byte(put_hex_byte(put(out, "0x"), dword >> 24), dword >> 16);
    return put_hex_byte(put_hex_byte(out, dword >> 8), dword);
}

char* put_quote(char* out, Spelling spelling) {
    return spelling == Spelling::json ? put(out, "\"") : out;
}

char* print_real(char* out, std::uint32_t bits, Spelling spelling) {
    if (bits == 0) return put(out, "0");
    // Most JSON readers take "-0" for the integer 0.
    if (bits == sign_bit) return put(out, "-0.0");
    if (is_finite_bits(bits)) return print_shortest(out, std::bit_cast<float>(bits));

    out = put_quote(out, spelling);
    const std::uint32_t magnitude = bits & ~sign_bit;
    if (magnitude == infinity_bits || magnitude == quiet_nan_bits) {
        out = put(put(out, bits == magnitude ? "" : "-"), magnitude == infinity_bits ? "inf" : "nan");
    } else {
        out = put(put_hex_dword(put(out, "nan("), bits), ")");
    }
    return put_quote(out, spelling);
}

std::uint32_t field_mask(const Field& field) {
    return 0xffffffff >> (32 - field.bits);
}

std::int64_t least_value(const Field& field) {
    return field.kind == FieldKind::signed_whole ? -(std::int64_t{1} << (field.bits - 1)) : 0;
}

/// Rounds to the nearest, ties to even; empty for a number that is too large.
std::optional<std::uint32_t> to_half(std::uint32_t bits) {
    const std::uint32_t sign = bits >> 16 & 0x8000;
    const std::uint32_t magnitude = bits & ~sign_bit;
    if (magnitude == infinity_bits) return sign | 0x7c00;
    if (magnitude > infinity_bits) return sign | 0x7c00 | std::max(magnitude >> 13 & 0x3ff, 1U);
    constexpr std::uint32_t smallest_normal = 113U << 23;
    if (magnitude < smallest_normal) {
        return sign | static_cast<std::uint32_t>(std::nearbyint(std::bit_cast<float>(magnitude) * 0x1p24F));
    }
    const std::uint32_t rounded = (magnitude - (112U << 23) + 0xfff + (magnitude >> 13 & 1)) >> 13;
    return rounded < 0x7c00 ? std::optional{sign | rounded} : std::nullopt;
}

const char* scan_real(const char* begin, const char* end, std::uint32_t& bits) {
    float value = 0;
    const char* stop = scan_float(begin, end, value);
    bits = std::bit_cast<std::uint32_t>(value);
    if (!stop || is_finite_bits(bits)) return stop;

    const std::string_view text(begin, stop);
    // A decimal that is too large for a float is a mistake, not an infinity.
    if (std::isinf(value)) return overflowed(value, text) ? nullptr : stop;
    bits = text.starts_with('-') ? sign_bit | quiet_nan_bits : quiet_nan_bits;
    if (text.starts_with("nan(0x")) {
        bits = parse_dword(text.substr(4, text.size() - 5)).value_or(0);
        if ((bits & ~sign_bit) <= infinity_bits) return nullptr;
    }
    return stop;
}

bool has_hex_prefix(const char* begin, const char* end) {
    return end - begin > 2 && begin[0] == '0' && (begin[1] == 'x' || begin[1] == 'X');
}

const char* scan_whole(const char* begin, const char* end, const Field& field, std::uint32_t& bits) {
    const bool hex = has_hex_prefix(begin, end);
    if (hex) {
        begin += 2;
    } else if (begin != end && *begin == '+') {
        ++begin;
    }
    std::int64_t value = 0;
    auto [stop, error] = std::from_chars(begin, end, value, hex ? 16 : 10);
    if (error != std::errc{} || value < least_value(field) || value > least_value(field) + field_mask(field)) {
        return nullptr;
    }
    bits = static_cast<std::uint32_t>(value);
    // A spreadsheet may give every number decimals. A colour of 1.0 is meant as something else.
    if (hex || field.kind == FieldKind::color || stop == end || *stop != '.') return stop;
    return std::find_if(stop + 1, end, [](char digit) { return digit != '0'; });
}

const char* scan_padding(const char* begin, const char* end, std::span<std::byte> bytes) {
    if (!has_hex_prefix(begin, end) || static_cast<std::size_t>(end - begin) < 2 + 2 * bytes.size()) return nullptr;
    const char* digits = begin + 2;
    for (std::byte& byte : bytes) {
        std::uint8_t value = 0;
        if (std::from_chars(digits, digits + 2, value, 16).ptr != digits + 2) return nullptr;
        byte = std::byte{value};
        digits += 2;
    }
    return digits;
}

}  // namespace

char* detail::print_any_field(char* out, const Field& field, const std::byte* vertex, Spelling spelling) {
    if (field.kind == FieldKind::padding) {
        out = put(put_quote(out, spelling), "0x");
        for (const std::byte byte : std::span{vertex + field.offset, field.padding_bytes}) {
            out = put_hex_byte(out, std::to_integer<std::uint32_t>(byte));
        }
        return put_quote(out, spelling);
    }
    const std::uint32_t bits = load_as<std::uint32_t>(vertex + field.offset) >> field.shift & field_mask(field);
    switch (field.kind) {
        case FieldKind::real:
            return print_real(out, bits, spelling);
        case FieldKind::half: {
            const Vec4 pair = read_element({field.offset, DeclType::float16_2}, vertex);
            return print_real(out, std::bit_cast<std::uint32_t>(pair[field.shift / 16]), spelling);
        }
        case FieldKind::color:
            return put_quote(put_hex_dword(put_quote(out, spelling), bits), spelling);
        default:
            const std::int64_t least = least_value(field);
            return std::to_chars(out, out + longest_text(field), (bits ^ -least) + least).ptr;
    }
}

const char* detail::scan_any_field(const char* begin, const char* end, const Field& field, std::byte* vertex) {
    std::byte* place = vertex + field.offset;
    if (field.kind == FieldKind::padding) return scan_padding(begin, end, {place, field.padding_bytes});

    std::uint32_t bits = 0;
    const bool real = field.kind == FieldKind::real || field.kind == FieldKind::half;
    const char* stop = real ? scan_real(begin, end, bits) : scan_whole(begin, end, field, bits);
    if (field.kind == FieldKind::half) {
        const std::optional<std::uint32_t> half = to_half(bits);
        if (!half) return nullptr;
        bits = *half;
    }
    const std::uint32_t mask = field_mask(field) << field.shift;
    const std::uint32_t others = field.bits == 32 ? 0 : load_as<std::uint32_t>(place) & ~mask;
    store_as(place, others | (bits << field.shift & mask));
    return stop;
}

std::string what_field_holds(const Field& field) {
    switch (field.kind) {
        case FieldKind::real:
            return "a number that fits a float";
        case FieldKind::half:
            return "a number that fits a 16-bit float";
        case FieldKind::color:
            return "a colour as 0xaarrggbb";
        case FieldKind::padding:
            return fmt::format("0x and {} hexadecimal digits", 2 * std::size_t{field.padding_bytes});
        default:
            return fmt::format("a whole number from {} to {}", least_value(field),
                               least_value(field) + field_mask(field));
    }
}

}  // namespace vbproc
