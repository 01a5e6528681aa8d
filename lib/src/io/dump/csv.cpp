#include "io/dump/csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/dump/csv_rows.h"
#include "io/dump/mesh_checks.h"
#include "io/dump/text_rows.h"
#include "io/text/text_file.h"
#include "system/parallel.h"

namespace vbproc {
namespace {

/// Titles and notes may stand above the header, but only so many.
constexpr std::size_t header_search_bytes = 64UZ << 10;

struct HeaderRow {
    std::vector<std::string_view> cells;
    char delimiter = ',';
    std::string_view line;
};

std::size_t end_of_csv_line(std::string_view text, std::size_t from) {
    return std::min(text.find_first_of("\r\n", from), text.size());
}

std::optional<HeaderRow> find_header_row(std::string_view text) {
    for (std::size_t start = 0; start < std::min(text.size(), header_search_bytes);) {
        const std::string_view line =
            text.substr(start, end_of_csv_line(text.substr(0, start + header_search_bytes), start) - start);
        constexpr std::string_view delimiters = ",;\t|";
        const bool one_cell = line.find_first_of(delimiters) == std::string_view::npos;
        for (const char delimiter : delimiters) {
            if (line.find_first_of("xXpP") == std::string_view::npos) break;  // the quick way past a row of numbers
            std::vector<std::string_view> cells = split_csv_line(line, delimiter);
            if ((one_cell || cells.size() > 1) && is_csv_header(cells))
                return HeaderRow{std::move(cells), delimiter, line};
        }
        start += line.size() + 1;
    }
    return std::nullopt;
}

struct CsvSlot {
    TextChunk chunk;
    CsvRows rows;
};

}  // namespace

std::unique_ptr<MeshStream> read_csv(const InputFile& file, const ReadOptions&, Findings& warnings) {
    const InputFile utf8 = as_utf8(file);
    const std::string text = utf8.head(2 * header_search_bytes);
    const std::optional<HeaderRow> row = find_header_row(text);
    if (!row) {
        throw Error{text.empty() ? "the file is empty" : "no row names the columns x, y and z", file.location(),
                    "start the file with a header such as x,y,z,nx,ny,nz,diffuse,u0,v0"};
    }
    Locator locator{file.path().string(), text};
    const CsvTable table{parse_csv_header(row->cells, locator, warnings), row->delimiter};
    const std::uint64_t body = row->line.data() + row->line.size() - text.data();
    // A value of four bytes takes at least two characters.
    if (table.header.layout.stride / 2 > utf8.size()) {
        throw Error{fmt::format("the file is too short for a stride of {} bytes", table.header.layout.stride),
                    locator.of(row->line)};
    }

    Mesh mesh{.info = {.layout = table.header.layout}};
    require_sound_info(mesh.info, 0, locator.of(row->line));
    DecimalMarks marks;
    const std::size_t chunks = TextChunk::count(utf8, body);
    parallel_in_order<CsvSlot>(
        chunks,
        [&](std::size_t index, CsvSlot& slot) {
            slot.chunk.load_lines(utf8, index, body);
            parse_csv_rows(table, slot.chunk, slot.rows);
        },
        [&](std::size_t, const CsvSlot& slot) {
            slot.rows.append_to(mesh, chunks);
            marks.merge(slot.rows.marks);
        });
    marks.require_one_reading(utf8);
    return stream_of(std::move(mesh));
}

void write_csv(const MeshStream& mesh, Sink& out) {
    const VertexLayout& layout = mesh.info().layout;
    RowPattern pattern{.before_clip = ",", .after = "\n"};
    for (const CsvColumn& column : csv_columns(layout)) {
        pattern.cells.push_back({pattern.cells.empty() ? "" : ",", column.field});
    }
    out.write_text(csv_header_line(layout, mesh.has_clip_codes()) + '\n');
    write_vertex_rows(mesh, pattern, out);
}

FileKind sniff_csv(const InputFile& file) {
    const std::string head = as_utf8(file).head(2 * header_search_bytes);
    const std::optional<HeaderRow> row = find_header_row(head);
    if (!row) return FileKind::other;
    return std::ranges::contains(row->cells, "rhw") ? FileKind::dump : FileKind::mesh;
}

}  // namespace vbproc
