#include <fmt/core.h>

#include <cmath>

#include "core/trigonometry.h"
#include "core/wide_math.h"
#include "vbproc/error.h"
#include "vbproc/matrix.h"

namespace vbproc {
namespace {

/// Which way along z the camera looks.
double forward(Handedness hand) {
    return hand == Handedness::left ? 1 : -1;
}

double depth_range(float near_z, float far_z) {
    if (near_z == far_z) throw Error{fmt::format("near and far are both {}, so there is no depth range", near_z)};
    return double{far_z} - near_z;
}

}  // namespace

Matrix scaling(const Vec3& factors) {
    Matrix matrix;
    for (std::size_t i = 0; i < 3; ++i) matrix.rows[i][i] = factors[i];
    return matrix;
}

Matrix translation(const Vec3& offset) {
    Matrix matrix;
    matrix.rows[3] = {offset[0], offset[1], offset[2], 1};
    return matrix;
}

Matrix translation_2d(float u, float v) {
    Matrix matrix;
    matrix.rows[2] = {u, v, 1, 0};
    return matrix;
}

Matrix rotation(Axis axis, float degrees) {
    const auto [sine, cosine] = sin_cos_degrees(degrees);
    const std::size_t a = (static_cast<std::size_t>(axis) + 1) % 3;
    const std::size_t b = (a + 1) % 3;
    WideMatrix matrix = widen(Matrix{});
    matrix[a][a] = matrix[b][b] = cosine;
    matrix[a][b] = sine;
    matrix[b][a] = 0 - sine;
    return narrow(matrix);
}

Matrix look_at(Handedness hand, const Vec3& eye, const Vec3& at, const Vec3& up) {
    if (eye == at) throw Error{"eye and at are the same point, so the camera looks nowhere"};
    const WideVec3 from = widen(eye);
    const WideVec3 z = normalized((widen(at) - from) * forward(hand));
    const WideVec3 side = cross(normalized(widen(up)), z);
    if (length(side) < 1e-12) throw Error{"up is zero or parallel to the line from eye to at"};
    const WideVec3 x = normalized(side);
    const WideVec3 y = cross(z, x);
    return narrow(WideMatrix{{{x.x, y.x, z.x, 0},
                              {x.y, y.y, z.y, 0},
                              {x.z, y.z, z.z, 0},
                              {0 - dot(x, from), 0 - dot(y, from), 0 - dot(z, from), 1}}});
}

Matrix perspective_fov(Handedness hand, float fov_y_degrees, float aspect, float near_z, float far_z) {
    if (!(fov_y_degrees > 0 && fov_y_degrees < 180)) {
        throw Error{fmt::format("the field of view is {} degrees, and must lie between 0 and 180", fov_y_degrees)};
    }
    if (aspect == 0) throw Error{"the aspect is 0; it is the viewport's width over its height"};
    const auto [sine, cosine] = sin_cos_degrees(fov_y_degrees / 2.0);
    const double h = cosine / sine;
    const double depth = depth_range(near_z, far_z);
    const double q = std::isinf(far_z) ? 1 : far_z / depth;
    return narrow(WideMatrix{
        {{h / aspect, 0, 0, 0}, {0, h, 0, 0}, {0, 0, q * forward(hand), forward(hand)}, {0, 0, 0 - near_z * q, 0}}});
}

Matrix ortho(Handedness hand, float width, float height, float near_z, float far_z) {
    if (width == 0 || height == 0) throw Error{"the width or the height is 0, so the camera sees nothing"};
    const double q = 1 / depth_range(near_z, far_z);
    return narrow(WideMatrix{
        {{2.0 / width, 0, 0, 0}, {0, 2.0 / height, 0, 0}, {0, 0, q * forward(hand), 0}, {0, 0, 0 - near_z * q, 1}}});
}

}  // namespace vbproc
