#include "vbproc/matrix.h"

#include <algorithm>

#include "core/wide_math.h"

namespace vbproc {
namespace {

double cofactor(const WideMatrix& m, std::size_t row, std::size_t column) {
    const auto minor_row = [&](std::size_t i) {
        const auto& values = m[i < row ? i : i + 1];
        return WideVec3{values[column > 0 ? 0 : 1], values[column > 1 ? 1 : 2], values[column > 2 ? 2 : 3]};
    };
    const double determinant = dot(minor_row(0), cross(minor_row(1), minor_row(2)));
    return (row + column) % 2 == 0 ? determinant : 0 - determinant;
}

std::optional<Matrix> inverse_transpose(const WideMatrix& m) {
    WideMatrix result{};
    for (std::size_t row = 0; row < 4; ++row) {
        for (std::size_t column = 0; column < 4; ++column) result[row][column] = cofactor(m, row, column);
    }
    double determinant = 0;
    for (std::size_t column = 0; column < 4; ++column) determinant += m[0][column] * result[0][column];

    // Rounding leaves a singular matrix a determinant that is tiny beside the products which it is the sum of.
    double products = 0;
    std::array<std::size_t, 4> columns{0, 1, 2, 3};
    do {
        products += std::abs(m[0][columns[0]] * m[1][columns[1]] * m[2][columns[2]] * m[3][columns[3]]);
    } while (std::ranges::next_permutation(columns).found);
    if (std::abs(determinant) <= products * 1e-14) return std::nullopt;

    for (auto& row : result) {
        for (double& value : row) value /= determinant;
    }
    return narrow(result);
}

}  // namespace

WideMatrix widen(const Matrix& matrix) {
    WideMatrix wide{};
    for (std::size_t i = 0; i < 16; ++i) wide[i / 4][i % 4] = matrix.rows[i / 4][i % 4];
    return wide;
}

Matrix narrow(const WideMatrix& matrix) {
    Matrix result;
    for (std::size_t i = 0; i < 16; ++i) result.rows[i / 4][i % 4] = static_cast<float>(matrix[i / 4][i % 4]);
    return result;
}

WideMatrix multiply(const WideMatrix& first, const WideMatrix& second) {
    WideMatrix product{};
    for (std::size_t row = 0; row < 4; ++row) {
        for (std::size_t k = 0; k < 4; ++k) {
            for (std::size_t column = 0; column < 4; ++column)
                product[row][column] += first[row][k] * second[k][column];
        }
    }
    return product;
}

Matrix normal_matrix_of(const WideMatrix& matrix) {
    Matrix result = inverse_transpose(matrix).value_or(Matrix{.rows = {}});
    for (Vec4& row : result.rows) row[3] = 0;
    result.rows[3] = {};
    return result;
}

Matrix operator*(const Matrix& first, const Matrix& second) {
    return narrow(multiply(widen(first), widen(second)));
}

Vec4 operator*(const Vec4& row, const Matrix& matrix) {
    Vec4 product{};
    for (std::size_t column = 0; column < 4; ++column) {
        double sum = 0;
        for (std::size_t k = 0; k < 4; ++k) sum += double{row[k]} * matrix.rows[k][column];
        product[column] = static_cast<float>(sum);
    }
    return product;
}

Matrix transpose(const Matrix& matrix) {
    Matrix result;
    for (std::size_t i = 0; i < 16; ++i) result.rows[i / 4][i % 4] = matrix.rows[i % 4][i / 4];
    return result;
}

std::optional<Matrix> inverse(const Matrix& matrix) {
    return inverse_transpose(widen(transpose(matrix)));
}

Matrix normal_matrix(const Matrix& matrix) {
    return normal_matrix_of(widen(matrix));
}

Vec3 unit(const Vec3& vector) {
    return narrow(normalized(widen(vector)));
}

}  // namespace vbproc
