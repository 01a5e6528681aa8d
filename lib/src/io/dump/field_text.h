// One field to text and back, to the same bits.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string>

#include "core/bytes.h"
#include "io/dump/float_text.h"
#include "io/dump/vertex_fields.h"
#include "io/text/numbers.h"

namespace vbproc {

enum class Spelling : std::uint8_t {
    bare,
    json,  ///< What is no JSON number is in quotes.
};

[[nodiscard]] constexpr bool is_finite_bits(std::uint32_t bits) {
    return (bits & 0x7f800000) != 0x7f800000;
}

namespace detail {
char* print_any_field(char* out, const Field& field, const std::byte* vertex, Spelling spelling);
const char* scan_any_field(const char* begin, const char* end, const Field& field, std::byte* vertex);
}  // namespace detail

/// The most characters that `print_field` writes.
[[nodiscard]] inline std::size_t longest_text(const Field& field) {
    return float_text_room + 2 * std::size_t{field.padding_bytes};
}

/// A float is the shortest decimal that reads back, `inf`, `-inf`, `nan`, `-nan` or, with a payload, `nan(0x7fc00001)`.
/// A colour is `0xaarrggbb`; padding is `0x` and its bytes in order. Returns the end of the text.
inline char* print_field(char* out, const Field& field, const std::byte* vertex, Spelling spelling) {
    if (field.kind == FieldKind::real) {
        const auto bits = load_as<std::uint32_t>(vertex + field.offset);
        if (is_finite_bits(bits) && bits << 1 != 0) return print_shortest(out, std::bit_cast<float>(bits));
    }
    return detail::print_any_field(out, field, vertex, spelling);
}

/// Reads the bare spelling at `begin` into `vertex`. Returns its end, or null if there is no value that fits.
[[nodiscard]] inline const char* scan_field(const char* begin, const char* end, const Field& field, std::byte* vertex) {
    if (field.kind == FieldKind::real) {
        float value = 0;
        const char* stop = scan_float(begin, end, value);
        store_as(vertex + field.offset, value);
        if (is_finite_bits(std::bit_cast<std::uint32_t>(value))) return stop;
    }
    return detail::scan_any_field(begin, end, field, vertex);
}

/// For messages: "a number", "a whole number from 0 to 255".
[[nodiscard]] std::string what_field_holds(const Field& field);

}  // namespace vbproc
