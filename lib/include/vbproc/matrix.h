#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace vbproc {

using Vec3 = std::array<float, 3>;
using Vec4 = std::array<float, 4>;

/// Row-major and applied to row vectors, as D3DMATRIX. The default is the identity.
struct Matrix {
    std::array<Vec4, 4> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

    bool operator==(const Matrix&) const = default;
};

// All of these work in double precision with no help from libm, so their bits are the same on every system.

/// `first` acts first.
[[nodiscard]] Matrix operator*(const Matrix& first, const Matrix& second);
[[nodiscard]] Vec4 operator*(const Vec4& row, const Matrix& matrix);
[[nodiscard]] Matrix transpose(const Matrix& matrix);
/// Empty if the matrix is singular.
[[nodiscard]] std::optional<Matrix> inverse(const Matrix& matrix);
/// What normals go through: the upper-left 3x3 of the transposed 4x4 inverse; all zero if `matrix` is singular.
[[nodiscard]] Matrix normal_matrix(const Matrix& matrix);
/// The zero vector stays zero.
[[nodiscard]] Vec3 unit(const Vec3& vector);

// The builders follow their D3DX namesakes, with angles in degrees. Arguments that give no usable matrix throw Error.

enum class Handedness : std::uint8_t { left, right };
enum class Axis : std::uint8_t { x, y, z };

[[nodiscard]] Matrix scaling(const Vec3& factors);
[[nodiscard]] Matrix translation(const Vec3& offset);
/// Fills row 3, which is the one that moves 2-D texture coordinates.
[[nodiscard]] Matrix translation_2d(float u, float v);
[[nodiscard]] Matrix rotation(Axis axis, float degrees);
[[nodiscard]] Matrix look_at(Handedness hand, const Vec3& eye, const Vec3& at, const Vec3& up);
[[nodiscard]] Matrix perspective_fov(Handedness hand, float fov_y_degrees, float aspect, float near_z, float far_z);
[[nodiscard]] Matrix ortho(Handedness hand, float width, float height, float near_z, float far_z);

}  // namespace vbproc
