#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vbproc {

using TableRow = std::vector<std::string>;

/// Lines up the cells, two spaces apart. Each line starts with `indent`, has no trailing spaces and ends in a newline.
/// The last cell of a row may be as long as it likes: it widens no column.
[[nodiscard]] std::string aligned_columns(std::span<const TableRow> rows, std::string_view indent = "  ");

}  // namespace vbproc
