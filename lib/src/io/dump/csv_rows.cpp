#include "io/dump/csv_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/words.h"
#include "io/dump/field_text.h"
#include "io/text/quick_numbers.h"

namespace vbproc {
namespace {

bool ends_csv_line(char letter) {
    return letter == '\n' || letter == '\r';
}

/// Takes the cell at `at`, and leaves `at` on the delimiter or the line's end.
std::string_view take_cell(const char*& at, const char* end, char delimiter) {
    const char* start = at;
    for (bool quoted = false; at != end && !ends_csv_line(*at) && (quoted || *at != delimiter); ++at) {
        if (*at == '"') quoted = !quoted;
    }
    std::string_view cell = trim({start, at});
    if (cell.size() > 1 && cell.front() == '"' && cell.back() == '"') cell = trim(cell.substr(1, cell.size() - 2));
    return cell.empty() ? std::string_view{start, start} : cell;
}

/// As in 1,234 or -123,456, but not 0,123.
bool comma_may_group_thousands(std::string_view cell) {
    cell.remove_prefix(cell.starts_with('-') || cell.starts_with('+') ? 1 : 0);
    const std::size_t comma = cell.find(',');
    return comma >= 1 && comma <= 3 && cell.front() != '0' && cell.size() == comma + 4;
}

class RowParser {
public:
    RowParser(const CsvTable& table, const TextChunk& lines, CsvRows& rows)
        : table_(table),
          lines_(lines),
          rows_(rows),
          at_(lines.text().data()),
          end_(at_ + lines.text().size()),
          decimals_(table.header.columns.size()) {}

    void parse_all() {
        while (find_row()) parse_row(rows_.add_vertex(table_.header.layout.stride));
    }

private:
    /// Moves to the start of the next line that holds anything. 0x1a is the end-of-file mark of DOS.
    bool find_row() {
        for (const char* look = at_; look != end_; ++look) {
            if (ends_csv_line(*look)) {
                at_ = look + 1;
            } else if (*look != table_.delimiter && *look != ' ' && *look != '\t' && *look != '"' && *look != 0x1a) {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool ends_cell(const char* place) const {
        return place == end_ || *place == table_.delimiter || ends_csv_line(*place);
    }

    void parse_row(std::byte* vertex) {
        const char* start = at_;
        std::array<std::byte, 4> clip{};
        const std::vector<ColumnUse>& columns = table_.header.columns;
        for (const ColumnUse& column : columns) {
            if (&column != columns.data()) {
                if (at_ != end_ && *at_ == table_.delimiter) {
                    ++at_;
                } else if (column.role != ColumnUse::Role::ignored) {
                    fail(fmt::format("the row ends before the column '{}'", column.name), {start, at_});
                }
            }
            parse_cell(column, column.role == ColumnUse::Role::clip ? clip.data() : vertex);
        }
        while (at_ != end_ && *at_ == table_.delimiter) {
            const std::string_view extra = take_cell(++at_, end_, table_.delimiter);
            if (!extra.empty()) fail_on_extra_cell(extra);
        }
        if (table_.header.has_clip) rows_.add_clip_code(load_as<ClipCode>(clip.data()));
    }

    void parse_cell(const ColumnUse& column, std::byte* into) {
        if (column.role == ColumnUse::Role::ignored) {
            const std::string_view cell = take_cell(at_, end_, table_.delimiter);
            // Past the last named column, a value is one that has slipped out of its place.
            if (!cell.empty() && column.name.empty() && &column == &table_.header.columns.back()) {
                fail_on_extra_cell(cell);
            }
            return;
        }
        const char* stop = nullptr;
        if (column.field.kind == FieldKind::real) {
            float value = 0;
            stop = scan_float_quickly(at_, decimals_[&column - table_.header.columns.data()], value);
            store_as(into + column.field.offset, value);
        }
        if (!stop) stop = scan_field(at_, end_, column.field, into);
        if (stop && ends_cell(stop)) {
            note_point({at_, stop});
            at_ = stop;
        } else {
            parse_dressed_cell(take_cell(at_, end_, table_.delimiter), column, into);
        }
    }

    /// A cell that had quotes or spaces around it, or has a decimal comma.
    void parse_dressed_cell(std::string_view cell, const ColumnUse& column, std::byte* into) {
        plain_ = cell;
        if (const std::size_t comma = plain_.find(','); comma != std::string::npos) {
            plain_[comma] = '.';
            if (rows_.marks.comma.text.empty()) rows_.marks.comma = kept(cell);
            // Where the comma groups thousands, it is also the delimiter.
            rows_.marks.comma_is_decimal |= table_.delimiter == ';' || !comma_may_group_thousands(cell);
        }
        note_point(cell);
        const char* end = plain_.data() + plain_.size();
        if (scan_field(plain_.data(), end, column.field, into) == end) return;

        const std::string wanted = fmt::format("the column '{}' holds {}", column.name, what_field_holds(column.field));
        if (cell.empty()) fail(fmt::format("{}, but this cell is empty", wanted), cell);
        const bool grouped = std::ranges::count(plain_, '.') + std::ranges::count(plain_, ',') > 1;
        fail(fmt::format("{}, not {}", wanted, in_quotes(cell)), cell,
             grouped ? "save the numbers without thousands separators" : "");
    }

    void note_point(std::string_view cell) {
        if (rows_.marks.point.text.empty() && cell.contains('.')) rows_.marks.point = kept(cell);
    }

    [[nodiscard]] DecimalMarks::Cell kept(std::string_view cell) const {
        return {std::string{cell}, lines_.offset_of(cell.data())};
    }

    [[noreturn]] void fail_on_extra_cell(std::string_view cell) const {
        fail("the row has more cells than the header has names", cell,
             table_.delimiter == ',' ? "if the numbers have decimal commas, separate the cells with semicolons" : "");
    }

    [[noreturn]] void fail(std::string message, std::string_view part, std::string help = {}) const {
        throw Error{std::move(message), lines_.locate(part), std::move(help)};
    }

    const CsvTable& table_;
    const TextChunk& lines_;
    CsvRows& rows_;
    const char* at_;
    const char* end_;
    std::vector<DigitReader> decimals_;  ///< For each column.
    std::string plain_;
};

}  // namespace

std::vector<std::string_view> split_csv_line(std::string_view line, char delimiter) {
    const char* at = line.data();
    const char* end = at + line.size();
    std::vector<std::string_view> cells{take_cell(at, end, delimiter)};
    while (at != end) cells.push_back(take_cell(++at, end, delimiter));
    return cells;
}

void DecimalMarks::merge(const DecimalMarks& later) {
    if (point.text.empty()) point = later.point;
    if (comma.text.empty()) comma = later.comma;
    comma_is_decimal |= later.comma_is_decimal;
}

void DecimalMarks::require_one_reading(const InputFile& file) const {
    if (comma.text.empty()) return;
    const std::string help = "save the numbers with one decimal mark and no thousands separators";
    if (!point.text.empty()) {
        const std::uint64_t point_line = locate(file, point.offset, 0).line;
        throw Error{fmt::format("{} has a comma, but {} on line {} has a point: one of them may group thousands",
                                in_quotes(comma.text), in_quotes(point.text), point_line),
                    locate(file, comma.offset, comma.text.size()), help};
    }
    if (!comma_is_decimal) {
        throw Error{fmt::format("the comma in {} may mark decimals or group thousands", in_quotes(comma.text)),
                    locate(file, comma.offset, comma.text.size()), help};
    }
}

void parse_csv_rows(const CsvTable& table, const TextChunk& lines, CsvRows& rows) {
    rows.clear();
    rows.marks = {};
    RowParser{table, lines, rows}.parse_all();
}

}  // namespace vbproc
