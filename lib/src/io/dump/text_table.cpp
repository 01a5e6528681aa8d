#include "io/dump/text_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/words.h"
#include "io/dump/csv_columns.h"
#include "io/dump/text_rows.h"
#include "system/input_file.h"

namespace vbproc {
namespace {

constexpr std::size_t column_gap = 2;
constexpr std::size_t clip_width = 6;

struct TableColumn {
    CsvColumn column;
    std::size_t width = 0;
};

std::vector<TableColumn> table_columns(const VertexLayout& layout) {
    std::vector<TableColumn> columns;
    for (const CsvColumn& column : csv_columns(layout)) {
        if (column.field.kind == FieldKind::padding) continue;
        const bool whole = column.field.kind == FieldKind::whole || column.field.kind == FieldKind::signed_whole;
        columns.push_back({column, column_gap + std::max<std::size_t>(column.name.size(), whole ? 6 : 10)});
    }
    return columns;
}

/// A longer text pushes the rest of its row along, but always has a space before it.
char* put_right_aligned(char* out, std::string_view text, std::size_t width) {
    return std::ranges::copy(text, std::fill_n(out, width > text.size() ? width - text.size() : 1, ' ')).out;
}

/// It fits the width.
char* put_table_number(char* out, std::string_view prefix, std::size_t number, int base, std::size_t width) {
    std::array<char, 24> text{};
    const char* end = std::to_chars(std::ranges::copy(prefix, text.data()).out, &text.back(), number, base).ptr;
    return std::copy<const char*>(text.data(), end, std::fill_n(out, width - (end - text.data()), ' '));
}

char* put_table_cell(char* out, const TableColumn& column, const std::byte* vertex) {
    std::array<char, float_text_room> text{};
    const Field& field = column.column.field;
    const auto value = load_as<float>(vertex + field.offset);
    const char* end = field.kind == FieldKind::real && std::isfinite(value)
                          ? print_six_digits(text.data(), value)
                          : print_field(text.data(), field, vertex, Spelling::bare);
    return put_right_aligned(out, {text.data(), end}, column.width);
}

std::string table_title(const MeshStream& mesh) {
    const MeshInfo& info = mesh.info();
    const std::optional<Fvf> fvf = info.layout.fvf();
    std::string title =
        fmt::format("{} of {} bytes: {}\n", counted(mesh.vertex_count(), "vertex", "vertices"), info.layout.stride,
                    fvf ? fmt::format("{} ({:#x})", to_string(*fvf), fvf->code()) : "no FVF");
    for (std::size_t stage = 0; info.texcoord_index && stage < info.texcoord_index->size(); ++stage) {
        if (const auto index = (*info.texcoord_index)[stage]) {
            title += fmt::format("draw stage {} with TEXCOORDINDEX {}\n", stage, *index);
        }
    }
    return title + '\n';
}

std::string table_totals(const MeshStream& mesh) {
    const std::optional<ClipStatus> status = mesh.clip_status();
    if (!status) return {};
    const std::array<float, 4>& box = status->extents;
    std::string totals = fmt::format("\nextents: x {:g} to {:g}, y {:g} to {:g}\n", box[0], box[2], box[1], box[3]);
    if (!mesh.has_clip_codes()) return totals;
    totals += fmt::format("clip: union {:#x}, intersection {:#x}\n", status->clip_union, status->clip_intersection);
    if ((status->clip_union & clip_bits::frustum) != 0) {
        totals += "a vertex with a clip bit of 0x3f holds clip-space x, y, z and w\n";
    }
    return totals;
}

}  // namespace

void write_text_table(const MeshStream& mesh, Sink& out) {
    const std::vector<TableColumn> columns = table_columns(mesh.info().layout);
    const std::size_t number_width = std::max<std::size_t>(std::to_string(mesh.vertex_count()).size(), 6);
    std::string header = fmt::format("{:>{}}", "vertex", number_width);
    std::size_t longest_row = number_width + column_gap + clip_width + 1;
    for (const TableColumn& column : columns) {
        header += fmt::format("{:>{}}", column.column.name, column.width);
        longest_row += column.width + longest_text(column.column.field);
    }
    if (mesh.has_clip_codes()) header += fmt::format("{:>{}}", "clip", column_gap + clip_width);
    out.write_text(table_title(mesh) + header + '\n');

    const std::size_t stride = mesh.info().layout.stride;
    const auto print = [&](char* text, const VertexChunk& chunk, std::size_t first) {
        for (std::size_t i = 0; i < chunk.vertices.size() / stride; ++i) {
            text = put_table_number(text, "", first + i, 10, number_width);
            for (const TableColumn& column : columns) text = put_table_cell(text, column, &chunk.vertices[i * stride]);
            if (!chunk.clip_codes.empty()) {
                text = put_table_number(text, "0x", chunk.clip_codes[i], 16, column_gap + clip_width);
            }
            *text++ = '\n';
        }
        return text;
    };
    write_vertex_text(mesh, longest_row, print, out);

    if (mesh.index_count() != 0) {
        out.write_text(fmt::format("\n{}:\n  ", counted(mesh.index_count() / 3, "triangle")));
        write_triangle_rows(mesh, " ", "\n  ", out);
        out.write_text("\n");
    }
    out.write_text(table_totals(mesh));
}

bool is_text_table(const std::filesystem::path& path) {
    try {
        const std::string head = InputFile{path}.head(48);
        const std::string_view after_count = std::string_view{head}.substr(std::min(head.find(' '), head.size()));
        return after_count.starts_with(" vert") && after_count.contains(" bytes: ");
    } catch (const Error&) {
        return false;
    }
}

}  // namespace vbproc
