#include "io/text/numbers.h"

#include <cmath>
#include <limits>
#include <string_view>

namespace vbproc {

const char* scan_msvc_special(const char* hash, const char* end, float& value) {
    std::string_view rest(hash, end);
    for (const std::string_view word : {"#INF", "#IND", "#QNAN", "#SNAN"}) {
        if (std::abs(value) != 1 || !rest.starts_with(word)) continue;
        using Limits = std::numeric_limits<float>;
        value = word == "#INF" ? std::copysign(Limits::infinity(), value) : Limits::quiet_NaN();
        // printf pads the word to its precision, and %e adds an exponent.
        rest.remove_prefix(std::min(rest.find_first_not_of('0', word.size()), rest.size()));
        if (rest.starts_with("e+000")) rest.remove_prefix(5);
        return rest.data();
    }
    return hash;
}

}  // namespace vbproc
