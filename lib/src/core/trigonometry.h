#pragma once

namespace vbproc {

struct SineCosine {
    double sine;
    double cosine;
};

/// Good to 1e-15, exact at multiples of 90 degrees, and the same bits on every system, which libm's are not.
[[nodiscard]] SineCosine sin_cos_degrees(double degrees);

}  // namespace vbproc
