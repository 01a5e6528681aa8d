#include "io/dump/text_rows.h"

#include <algorithm>
#include <array>

#include "system/parallel.h"

namespace vbproc {
namespace {

struct TextSlot {
    ChunkScratch scratch;
    Buffer<char> text;
    char* end = nullptr;

    void write_to(Sink& out) const { out.write_text({text.data(), end}); }
};

/// Most texts between values are a comma, for which a call to memcpy would cost as much as the number does.
[[gnu::always_inline]] inline char* put_between(char* out, std::string_view text) {
    if (text.size() > 2) return std::ranges::copy(text, out).out;
    if (text.empty()) return out;
    out[0] = text.front();
    out[text.size() - 1] = text.back();
    return out + text.size();
}

}  // namespace

void write_vertex_text(const MeshStream& mesh, std::size_t longest_row, const ChunkPrinter& print, Sink& out) {
    // Text is about four times the size of its vertices, and should still be in the cache when it is written.
    const std::size_t step = std::max<std::size_t>(chunk_vertex_count(mesh.info().layout.stride) / 4, 1);
    parallel_ranges_in_order<TextSlot>(
        mesh.vertex_count(), step,
        [&](std::size_t first, std::size_t count, TextSlot& slot) {
            slot.text.resize(count * longest_row);
            slot.end = print(slot.text.data(), mesh.read_vertices(first, count, slot.scratch), first);
        },
        [&](const TextSlot& slot) { slot.write_to(out); });
}

void write_vertex_rows(const MeshStream& mesh, const RowPattern& pattern, Sink& out) {
    std::size_t longest_row =
        pattern.between_rows.size() + pattern.before_clip.size() + longest_text(clip_field) + pattern.after.size();
    for (const RowCell& cell : pattern.cells) longest_row += cell.before.size() + longest_text(cell.field);

    const std::size_t stride = mesh.info().layout.stride;
    const auto print = [&](char* text, const VertexChunk& chunk, std::size_t first) {
        for (std::size_t i = 0; i < chunk.vertices.size() / stride; ++i) {
            if (first + i != 0) text = put_between(text, pattern.between_rows);
            for (const RowCell& cell : pattern.cells) {
                text = print_field(put_between(text, cell.before), cell.field, &chunk.vertices[i * stride],
                                   pattern.spelling);
            }
            if (!chunk.clip_codes.empty()) {
                text = put_between(text, pattern.before_clip);
                text = std::to_chars(text, text + longest_text(clip_field), chunk.clip_codes[i]).ptr;
            }
            text = put_between(text, pattern.after);
        }
        return text;
    };
    write_vertex_text(mesh, longest_row, print, out);
}

void write_triangle_rows(const MeshStream& mesh, std::string_view within, std::string_view between, Sink& out) {
    constexpr std::size_t longest_index = 10;
    const std::array separators{between, within, within};
    parallel_ranges_in_order<TextSlot>(
        mesh.index_count(), chunk_index_count / 4,
        [&](std::size_t first, std::size_t count, TextSlot& slot) {
            slot.text.resize(count * (longest_index + std::max(within.size(), between.size())));
            char* text = slot.text.data();
            std::size_t number = first;
            for (const std::uint32_t index : mesh.read_indices(first, count, slot.scratch)) {
                if (number != 0) text = put_between(text, separators[number % 3]);
                text = std::to_chars(text, text + longest_index, index).ptr;
                ++number;
            }
            slot.end = text;
        },
        [&](const TextSlot& slot) { slot.write_to(out); });
}

}  // namespace vbproc
