// The rows of a CSV file, as we write them and as spreadsheets save them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/dump/csv_columns.h"
#include "io/dump/parsed_vertices.h"
#include "io/text/text_chunk.h"

namespace vbproc {

/// The cells of one line, without the quotes and spaces around them.
[[nodiscard]] std::vector<std::string_view> split_csv_line(std::string_view line, char delimiter);

struct CsvTable {
    CsvHeader header;
    char delimiter = ',';
};

/// The first cell that shows each way of writing decimals. Only the whole file tells 1,234 from 1234.
struct DecimalMarks {
    struct Cell {
        std::string text;  ///< Empty if there is none.
        std::uint64_t offset = 0;
    };

    Cell point;
    Cell comma;
    bool comma_is_decimal = false;  ///< Some comma cannot be one that groups thousands.

    void merge(const DecimalMarks& later);
    /// Throws Error if some mark may group thousands.
    void require_one_reading(const InputFile& file) const;
};

struct CsvRows : ParsedVertices {
    DecimalMarks marks;
};

/// Replaces `rows` by the vertices in `lines`. Empty rows are skipped. Throws Error.
void parse_csv_rows(const CsvTable& table, const TextChunk& lines, CsvRows& rows);

}  // namespace vbproc
