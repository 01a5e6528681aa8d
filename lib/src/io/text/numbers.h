// Numbers in every text format but JSON. No locale is involved.
#pragma once

#include <fast_float/fast_float.h>

#include <cmath>
#include <string_view>

namespace vbproc {

/// MSVC's spellings of infinity and NaN, from the `#` on: `1.#INF`, `-1.#IND00`, `1.#QNAN`.
[[nodiscard]] const char* scan_msvc_special(const char* hash, const char* end, float& value);

/// Reads the number at `begin`, correctly rounded: `-1.5`, `+1`, `1.`, `.5`, `1e-003`, `nan`, `inf`, `1.#QNAN`.
/// Returns its end, or null if there is none. The caller judges what follows it.
[[nodiscard]] inline const char* scan_float(const char* begin, const char* end, float& value) {
    if (end - begin > 1 && begin[0] == '+' && begin[1] != '-') ++begin;
    const auto [stop, error] = fast_float::from_chars(begin, end, value);
    if (error == std::errc::invalid_argument) return nullptr;
    return stop != end && *stop == '#' && stop[-1] == '.' ? scan_msvc_special(stop, end, value) : stop;
}

/// Whether `scan_float` made an infinity of a `spelling` that is none. Every spelling of infinity has an i.
[[nodiscard]] inline bool overflowed(float value, std::string_view spelling) {
    return std::isinf(value) && spelling.find_first_of("iI") == std::string_view::npos;
}

}  // namespace vbproc
