#include "core/trigonometry.h"

#include <cmath>
#include <limits>
#include <numbers>

namespace vbproc {

SineCosine sin_cos_degrees(double degrees) {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    if (!std::isfinite(degrees)) return {nan, nan};
    // Both steps are exact, so they cannot differ between libraries.
    const double within_turn = std::fmod(degrees, 360.0);
    const double quarters = std::round(within_turn / 90);
    const double x = (within_turn - 90 * quarters) * (std::numbers::pi / 180);

    // Taylor series, from the smallest term; |x| is at most pi/4.
    double sine = 1;
    double cosine = 1;
    for (int n = 18; n > 0; n -= 2) {
        sine = 1 - sine * x * x / (n * (n + 1));
        cosine = 1 - cosine * x * x / (n * (n - 1));
    }
    sine *= x;

    // 0 - x, not -x, which would make a negative zero.
    switch (static_cast<int>(quarters) & 3) {
        case 0:
            return {sine, cosine};
        case 1:
            return {cosine, 0 - sine};
        case 2:
            return {0 - sine, 0 - cosine};
        default:
            return {0 - cosine, sine};
    }
}

}  // namespace vbproc
