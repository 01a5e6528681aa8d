// Finite floats as decimals, with the very text of std::to_chars but faster at the sizes that vertices have.
#pragma once

#include <cstddef>

namespace vbproc {

/// Both functions may use this many characters at `out`, and return the end of the text.
inline constexpr std::size_t float_text_room = 20;

/// The shortest that reads back to the same float.
char* print_shortest(char* out, float value);

/// As printf's %g.
char* print_six_digits(char* out, float value);

}  // namespace vbproc
