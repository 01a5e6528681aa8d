#pragma once

#include <array>
#include <cstddef>

namespace vbproc {

/// A vertex before the divide by w, where all that it carries varies linearly. x/w and y/w count samples of the
/// picture, whose centres lie on whole numbers as in Direct3D 9, and z/w runs from 0 at the near plane to 1 at the far.
struct Corner {
    /// Where each value lies in `varyings`.
    static constexpr std::size_t diffuse = 0;
    static constexpr std::size_t specular = 3;
    static constexpr std::size_t fog = 6;
    static constexpr std::size_t texcoord = 7;
    using Varyings = std::array<float, 9>;

    double x = 0;
    double y = 0;
    double z = 0;
    double w = 1;
    Varyings varyings{};
};

/// `from` at 0 and `to` at 1.
[[nodiscard]] inline Corner mix(const Corner& from, const Corner& to, double t) {
    const auto between = [t](double a, double b) { return a + (b - a) * t; };
    Corner corner{between(from.x, to.x), between(from.y, to.y), between(from.z, to.z), between(from.w, to.w)};
    for (std::size_t i = 0; i < corner.varyings.size(); ++i) {
        corner.varyings[i] = static_cast<float>(between(from.varyings[i], to.varyings[i]));
    }
    return corner;
}

}  // namespace vbproc
