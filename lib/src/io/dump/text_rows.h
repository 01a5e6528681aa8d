// Writing vertices and triangles as lines of text, formatted on all threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "io/dump/field_text.h"
#include "vbproc/mesh.h"
#include "vbproc/sink.h"

namespace vbproc {

/// Prints a chunk whose first vertex has the number `first`, and returns the end of the text.
using ChunkPrinter = std::function<char*(char* out, const VertexChunk& chunk, std::size_t first)>;

/// `print` takes at most `longest_row` characters a vertex.
void write_vertex_text(const MeshStream& mesh, std::size_t longest_row, const ChunkPrinter& print, Sink& out);

struct RowCell {
    std::string before;
    Field field;
};

/// The text around the values of one vertex.
struct RowPattern {
    Spelling spelling = Spelling::bare;
    std::string between_rows;
    std::vector<RowCell> cells;
    std::string before_clip;  ///< Only written if the mesh has clip codes.
    std::string after;
};

void write_vertex_rows(const MeshStream& mesh, const RowPattern& pattern, Sink& out);

/// Writes the indices, with `within` between those of a triangle and `between` between triangles.
void write_triangle_rows(const MeshStream& mesh, std::string_view within, std::string_view between, Sink& out);

}  // namespace vbproc
