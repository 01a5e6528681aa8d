// The parallel half of reading an OBJ: what one chunk of lines says, with no knowledge of the others.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/text/text_chunk.h"
#include "vbproc/color.h"

namespace vbproc::obj {

/// What a face's corner names, in the order of `f 1/2/3`.
enum Attribute : std::uint8_t { position, texcoord, normal };
inline constexpr std::array<std::string_view, 3> attribute_names{"position", "texcoord", "normal"};

/// An index from 1 for each Attribute; 0 where there is none.
using Corner = std::array<std::uint32_t, 3>;
using Vec2 = std::array<float, 2>;

/// Bytes of the file, to locate only if a message needs them.
struct Mark {
    std::uint64_t offset = 0;
    std::size_t length = 0;
};

/// A negative index, which counts back from the latest item and so may reach into earlier chunks.
struct RelativeIndex {
    const char* text;
    std::int64_t index;  ///< 1 is the chunk's first item.
    std::uint32_t corner;
    Attribute attribute;
};

/// A `usemtl` or `mtllib` line.
struct NameLine {
    std::string name;
    Mark mark;
    std::size_t faces_before = 0;  ///< In its chunk.
    std::size_t corners_before = 0;
};

/// Lines of one kind that are not read.
struct SkippedLines {
    std::uint64_t count = 0;
    std::string first_keyword;
    Mark first;

    void add(const SkippedLines& later) {
        if (count == 0) {
            *this = later;
        } else {
            count += later.count;
        }
    }
};

struct Chunk {
    TextChunk text;
    Buffer<Vec3> positions;
    Buffer<Color> colors;  ///< For the positions up to the last one that has a colour.
    Buffer<Vec2> texcoords;
    Buffer<Vec3> normals;
    Buffer<Corner> corners;
    Buffer<std::uint32_t> face_sizes;
    Buffer<RelativeIndex> relative_indices;
    std::vector<NameLine> material_uses;
    std::vector<NameLine> libraries;
    SkippedLines other_geometry;
    SkippedLines unknown;
    std::size_t colored_positions = 0;
    bool positions_only = true;  ///< No corner names a texcoord or a normal.
};

/// Fills `chunk` with the file's chunk of that number, reusing its memory. Throws Error for a malformed line.
void scan_chunk(const InputFile& file, std::size_t index, Chunk& chunk);

/// The `f` line that gives a chunk's triangle of this number, counted from 0.
[[nodiscard]] Location locate_face(const InputFile& file, std::size_t chunk_index, std::size_t triangle);

}  // namespace vbproc::obj
