#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "io/json/node.h"
#include "vbproc/matrix.h"

namespace vbproc {

/// A named way to write a matrix, after its D3DX namesake.
struct MatrixBuilder {
    std::string_view name;
    std::string_view summary;
    /// The names of its arguments; none if it takes one bare argument.
    std::vector<std::string_view> parameters;
    /// How many numbers each argument holds; more than one are written as a list.
    std::size_t floats = 1;
    /// From the numbers of all arguments in order. Throws Error if they give no matrix.
    Matrix (*build)(std::span<const float>) = nullptr;
};

[[nodiscard]] std::span<const MatrixBuilder> matrix_builders();

/// Numbers, a builder, or a list of those to multiply from left to right. Throws Error.
[[nodiscard]] Matrix read_matrix(const JsonNode& node);

}  // namespace vbproc
