// The header of a CSV file, from a layout and back to one.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/locator.h"
#include "io/dump/vertex_fields.h"

namespace vbproc {

struct CsvColumn {
    std::string name;  ///< "x", "nx", "diffuse", "u0".
    Field field;
    /// On an element's first column, where the names alone would imply another layout: " (NORMAL 0 DEC3N 12)".
    std::string declaration;
};

[[nodiscard]] std::vector<CsvColumn> csv_columns(const VertexLayout& layout);

/// The header line, without its end.
[[nodiscard]] std::string csv_header_line(const VertexLayout& layout, bool with_clip);

/// What becomes of one column of a file.
struct ColumnUse {
    enum class Role : std::uint8_t { field, clip, ignored };

    Role role = Role::ignored;
    Field field;
    std::string name;
};

struct CsvHeader {
    VertexLayout layout;
    std::vector<ColumnUse> columns;
    bool has_clip = false;
};

/// Whether these cells name the columns of a position.
[[nodiscard]] bool is_csv_header(std::span<const std::string_view> cells);

/// `cells` lie in the text of `locator`, in any order and letter case. Throws Error for a column that is misspelt,
/// missing or there twice; any other that is unknown is ignored, with a warning.
[[nodiscard]] CsvHeader parse_csv_header(std::span<const std::string_view> cells, Locator& locator, Findings& warnings);

}  // namespace vbproc
