// Vectors and matrices in double precision, for work that is done once and must not lose digits on the way.
#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "vbproc/matrix.h"

namespace vbproc {

struct WideVec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    WideVec3 operator+(const WideVec3& b) const { return {x + b.x, y + b.y, z + b.z}; }
    WideVec3 operator-(const WideVec3& b) const { return {x - b.x, y - b.y, z - b.z}; }
    WideVec3 operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
    bool operator==(const WideVec3&) const = default;
};

inline WideVec3 widen(const Vec3& v) {
    return {v[0], v[1], v[2]};
}
inline Vec3 narrow(const WideVec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
inline double dot(const WideVec3& a, const WideVec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline double length(const WideVec3& v) {
    return std::sqrt(dot(v, v));
}

inline WideVec3 cross(const WideVec3& a, const WideVec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The zero vector stays zero.
inline WideVec3 normalized(const WideVec3& v) {
    const double size = length(v);
    return size == 0 ? v : WideVec3{v.x / size, v.y / size, v.z / size};
}

using WideMatrix = std::array<std::array<double, 4>, 4>;

[[nodiscard]] WideMatrix widen(const Matrix& matrix);
[[nodiscard]] Matrix narrow(const WideMatrix& matrix);
[[nodiscard]] WideMatrix multiply(const WideMatrix& first, const WideMatrix& second);
/// As `normal_matrix`.
[[nodiscard]] Matrix normal_matrix_of(const WideMatrix& matrix);

}  // namespace vbproc
