#include "core/columns.h"

#include <algorithm>

namespace vbproc {

std::string aligned_columns(std::span<const TableRow> rows, std::string_view indent) {
    std::vector<std::size_t> widths;
    for (const TableRow& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    std::string text;
    for (const TableRow& row : rows) {
        std::string line(indent);
        for (std::size_t column = 0; column < row.size(); ++column) {
            line.append(row[column]).append(std::max(widths[column], row[column].size()) - row[column].size() + 2, ' ');
        }
        text.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
    }
    return text;
}

}  // namespace vbproc
