#include "vbproc/matrix.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include "core/trigonometry.h"
#include "support/catch.h"
#include "vbproc/error.h"

namespace vbproc {
namespace {

bool is_near(const Vec4& a, const Vec4& b, float margin = 1e-5F) {
    for (std::size_t i = 0; i < 4; ++i) {
        if (!(std::abs(a[i] - b[i]) <= margin)) return false;
    }
    return true;
}

}  // namespace

TEST_CASE("the first of two matrices acts first", "[matrix]") {
    const Vec4 point{1, 1, 1, 1};
    CHECK(point * (scaling({2, 3, 4}) * translation({10, 0, 0})) == Vec4{12, 3, 4, 1});
    CHECK(point * (translation({10, 0, 0}) * scaling({2, 3, 4})) == Vec4{22, 3, 4, 1});
}

TEST_CASE("a 2-D texture coordinate is moved by row 3", "[matrix]") {
    CHECK(Vec4{1, 2, 1, 0} * translation_2d(10, 20) == Vec4{11, 22, 1, 0});
    CHECK(Vec4{1, 2, 1, 0} * translation({10, 20, 0}) == Vec4{1, 2, 1, 0});
}

TEST_CASE("quarter turns are exact, and take x to y to z to x", "[matrix]") {
    CHECK(Vec4{1, 0, 0, 1} * rotation(Axis::z, 90) == Vec4{0, 1, 0, 1});
    CHECK(Vec4{0, 1, 0, 1} * rotation(Axis::x, 90) == Vec4{0, 0, 1, 1});
    CHECK(Vec4{0, 0, 1, 1} * rotation(Axis::y, -270) == Vec4{1, 0, 0, 1});
    CHECK(rotation(Axis::y, 720) == Matrix{});
}

TEST_CASE("sine and cosine agree with the platform's", "[matrix]") {
    double worst = 0;
    for (int step = -1000; step <= 1000; ++step) {
        const double degrees = step * 0.73;
        const auto [sine, cosine] = sin_cos_degrees(degrees);
        const double radians = degrees * std::numbers::pi / 180;
        worst = std::max({worst, std::abs(sine - std::sin(radians)), std::abs(cosine - std::cos(radians))});
    }
    CHECK(worst < 1e-14);
    CHECK(std::isnan(sin_cos_degrees(std::numeric_limits<double>::infinity()).sine));
}

TEST_CASE("a camera looks along +z if it is left-handed, and along -z if not", "[matrix]") {
    // From (5, 1, 0) towards -x, so a left-handed camera has +z on its right.
    const Vec4 point{2, 3, 4, 1};
    CHECK(point * look_at(Handedness::left, {5, 1, 0}, {0, 1, 0}, {0, 7, 0}) == Vec4{4, 2, 3, 1});
    CHECK(point * look_at(Handedness::right, {5, 1, 0}, {0, 1, 0}, {0, 7, 0}) == Vec4{-4, 2, -3, 1});
}

TEST_CASE("projections take the corners of their volume to those of clip space", "[matrix]") {
    for (const Handedness hand : {Handedness::left, Handedness::right}) {
        const float ahead = hand == Handedness::left ? 1 : -1;
        const Matrix perspective = perspective_fov(hand, 90, 2, 1, 5);
        CHECK(is_near(Vec4{2, 1, ahead, 1} * perspective, {1, 1, 0, 1}));
        CHECK(is_near(Vec4{-10, 5, 5 * ahead, 1} * perspective, {-5, 5, 5, 5}));
        const Matrix box = ortho(hand, 8, 4, 1, 5);
        CHECK(Vec4{4, 2, ahead, 1} * box == Vec4{1, 1, 0, 1});
        CHECK(Vec4{-4, 2, 5 * ahead, 1} * box == Vec4{-1, 1, 1, 1});
    }
}

TEST_CASE("builders refuse arguments that give no usable matrix", "[matrix]") {
    constexpr Handedness hand = Handedness::left;
    CHECK_THROWS_AS(look_at(hand, {1, 2, 3}, {1, 2, 3}, {0, 1, 0}), Error);
    CHECK_THROWS_AS(look_at(hand, {0, 5, 0}, {0, 0, 0}, {0, 1, 0}), Error);
    CHECK_THROWS_AS(perspective_fov(hand, 0, 1, 1, 2), Error);
    CHECK_THROWS_AS(perspective_fov(hand, 180, 1, 1, 2), Error);
    CHECK_THROWS_AS(perspective_fov(hand, 60, 0, 1, 2), Error);
    CHECK_THROWS_AS(perspective_fov(hand, 60, 1, 2, 2), Error);
    CHECK_THROWS_AS(ortho(hand, 1, 0, 0, 1), Error);
}

TEST_CASE("a matrix times its inverse is the identity", "[matrix]") {
    std::mt19937 random{1};
    for (int round = 0; round < 50; ++round) {
        Matrix matrix = scaling({5, -5, 5});
        matrix.rows[3][3] = 5;
        for (Vec4& row : matrix.rows) {
            for (float& value : row) value += static_cast<float>(random() % 200) / 100 - 1;
        }
        const Matrix product = matrix * inverse(matrix).value_or(matrix);
        for (std::size_t row = 0; row < 4; ++row) CHECK(is_near(product.rows[row], Matrix{}.rows[row]));
    }
}

TEST_CASE("a flat matrix is singular, and a tiny one is not", "[matrix]") {
    CHECK_FALSE(inverse(scaling({1, 0, 1})));
    CHECK_FALSE(inverse(Matrix{{{{1, 2, 3, 0}, {4, 5, 6, 0}, {7, 8, 9, 0}, {0, 0, 0, 1}}}}));
    CHECK(inverse(scaling({0x1p-40F, 0x1p-40F, 0x1p-40F})) == scaling({0x1p40F, 0x1p40F, 0x1p40F}));
}

TEST_CASE("normals go through the inverse transpose, and a singular matrix makes them zero", "[matrix]") {
    const Vec4 normal{1, 1, 1, 0};
    CHECK(normal * normal_matrix(scaling({2, 4, -1}) * translation({7, 8, 9})) == Vec4{0.5F, 0.25F, -1, 0});
    CHECK(normal * normal_matrix(scaling({1, 1, 0})) == Vec4{});
    CHECK(unit({0, 3, -4}) == Vec3{0, 0.6F, -0.8F});
    CHECK(unit({}) == Vec3{});
}

}  // namespace vbproc
