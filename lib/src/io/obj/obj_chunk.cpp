#include "io/obj/obj_chunk.h"

#include <fmt/core.h>

#include "core/words.h"
#include "io/geometry/color_range.h"
#include "io/obj/face_shape.h"
#include "io/obj/statement.h"
#include "io/obj/vector_run.h"
#include "io/text/line_scanner.h"
#include "vbproc/mesh.h"

namespace vbproc::obj {
namespace {

/// The functions that most lines go through are inlined into `run`, and the others take a copy of the LineScanner.
/// That keeps it in registers.
class ChunkScanner {
public:
    explicit ChunkScanner(Chunk& chunk) : chunk_(chunk) {}

    void run() {
        for (LineScanner line(chunk_.text); line.next_line();) {
            const char* const start = line.position();
            if (line.take("f")) {
                read_faces(line, start);
            } else if (line.take("v")) {
                read_position(line);
            } else if (line.take("vt")) {
                read_texcoord(line);
            } else if (line.take("vn")) {
                read_normal(line);
            } else {
                line = read_any_line(line);
            }
        }
    }

private:
    struct Index {
        const char* end;
        std::uint32_t value;
    };

    [[gnu::always_inline]] static void read_vec3(LineScanner& line, DigitReader& decimals, Vec3& vector) {
        vector[0] = line.number(decimals);
        vector[1] = line.number(decimals);
        vector[2] = line.number(decimals);
    }

    [[gnu::always_inline]] static void end_line(const LineScanner& line, const char* complaint) {
        if (!line.at_line_end()) line.fail(line.position(), complaint);
    }

    [[gnu::always_inline]] void read_position(LineScanner& line) {
        read_vec3(line, decimals_[position], chunk_.positions.emplace_back());
        if (line.at_line_end()) {
            line.move_to(position_run_.read(chunk_.text, line.position(), 3, chunk_.positions));
        } else {
            line = read_weight_or_color(line);
        }
    }

    [[gnu::noinline]] LineScanner read_weight_or_color(LineScanner line) {
        const char* const start = line.position();
        Color color{0, 0, 0, absent_channel};
        std::size_t count = 0;
        while (count < color.size() && !line.at_line_end()) color[count++] = line.number(color_decimals_);
        if (count == 2 || !line.at_line_end()) {
            line.fail(start, "after x y z, a 'v' line may have only w, or r g b, or r g b a");
        }
        if (count == 1) return line;  // It weights curves.
        chunk_.colors.resize(chunk_.positions.size() - 1, absent_color);
        chunk_.colors.push_back(color);
        ++chunk_.colored_positions;
        return line;
    }

    [[gnu::always_inline]] void read_texcoord(LineScanner& line) {
        Vec2& uv = chunk_.texcoords.emplace_back();
        uv[0] = line.number(decimals_[texcoord]);
        uv[1] = line.at_line_end() ? 0 : line.number(decimals_[texcoord]);
        const bool has_depth = !line.at_line_end();
        if (has_depth) static_cast<void>(line.number(decimals_[texcoord]));
        end_line(line, "a 'vt' line has at most three numbers");
        line.move_to(texcoord_run_.read(chunk_.text, line.position(), has_depth ? 3 : 2, chunk_.texcoords));
    }

    [[gnu::always_inline]] void read_normal(LineScanner& line) {
        read_vec3(line, decimals_[normal], chunk_.normals.emplace_back());
        end_line(line, "a 'vn' line has only three numbers");
        line.move_to(normal_run_.read(chunk_.text, line.position(), 3, chunk_.normals));
    }

    [[gnu::always_inline]] void read_faces(LineScanner& line, const char* start) {
        if (const char* const end = shape_.read_run(start, chunk_); end != start) return line.move_to(end - 1);
        read_face(line);
        const char* const end = line.position();
        shape_.observe({start, end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1)});
    }

    [[gnu::always_inline]] void read_face(LineScanner& line) {
        const char* const start = line.position();
        std::uint32_t size = 0;
        for (; !line.at_line_end(); ++size) read_corner(line);
        if (size < 3) line.fail(start, fmt::format("a face needs at least 3 corners, but this has {}", +size));
        chunk_.face_sizes.emplace_back() = size;
    }

    [[gnu::always_inline]] void read_corner(LineScanner& line) {
        Corner& corner = chunk_.corners.emplace_back();
        corner = {};
        const char* at = read_index(line.position(), position, corner);
        if (*at == '/') {
            chunk_.positions_only = false;
            ++at;
            if (*at != '/') at = read_index(at, texcoord, corner);
            if (*at == '/') at = read_index(at + 1, normal, corner);
        }
        if (!line.finish_word(at)) refuse_corner(line.position());
    }

    [[gnu::always_inline]] const char* read_index(const char* at, Attribute attribute, Corner& corner) {
        std::uint64_t value = 0;
        const char* const end = index_digits_[attribute].read(at, value);
        const bool usual = value != 0 && end - at < 10;
        const Index index = usual ? Index{end, static_cast<std::uint32_t>(value)} : unusual_index(at, attribute);
        corner[attribute] = index.value;
        return index.end;
    }

    /// One that is signed, huge, zero, or left out as in `1//`.
    [[gnu::noinline]] Index unusual_index(const char* at, Attribute attribute) {
        const char* const digits = *at == '-' || *at == '+' ? at + 1 : at;
        std::uint64_t value = 0;
        const char* const end = signed_digits_[attribute].read(digits, value);
        if (end == at && attribute != position) return {at, 0};
        if (end == digits) refuse_corner(at);
        const LineScanner line(chunk_.text);
        if (end - digits > 18 || value > max_vertices) {
            line.fail(at, fmt::format("this index is past the limit of {}", max_vertices));
        }
        if (value == 0)
            line.fail(at, fmt::format("this {} index is 0, but OBJ counts from 1", attribute_names[attribute]));
        if (*at != '-') return {end, static_cast<std::uint32_t>(value)};

        const std::array counts{chunk_.positions.size(), chunk_.texcoords.size(), chunk_.normals.size()};
        chunk_.relative_indices.push_back({.text = at,
                                           .index = static_cast<std::int64_t>(counts[attribute] + 1 - value),
                                           .corner = static_cast<std::uint32_t>(chunk_.corners.size() - 1),
                                           .attribute = attribute});
        return {end, 0};
    }

    [[noreturn, gnu::noinline]] void refuse_corner(const char* at) const {
        LineScanner(chunk_.text)
            .fail(at, fmt::format("{} is not a face's corner", in_quotes(LineScanner::word_at(at))),
                  "write corners as v, v/vt, v//vn or v/vt/vn, with spaces between them");
    }

    [[gnu::noinline]] LineScanner read_any_line(LineScanner line) {
        const char* const keyword = line.position();
        switch (any_statement(line)) {
            case Statement::v:
                read_position(line);
                break;
            case Statement::vt:
                read_texcoord(line);
                break;
            case Statement::vn:
                read_normal(line);
                break;
            case Statement::f:
                read_face(line);
                break;
            case Statement::usemtl:
                chunk_.material_uses.push_back(read_name(line));
                break;
            case Statement::mtllib:
                chunk_.libraries.push_back(read_name(line));
                break;
            case Statement::other_geometry:
                count_skipped(keyword, chunk_.other_geometry);
                break;
            case Statement::unknown:
                count_skipped(keyword, chunk_.unknown);
                break;
            case Statement::harmless:
                break;
        }
        line.rest_of_line();
        return line;
    }

    NameLine read_name(LineScanner& line) const {
        const std::uint64_t offset = chunk_.text.offset_of(line.position());
        NameLine named{.name = line.rest_of_line(),
                       .faces_before = chunk_.face_sizes.size(),
                       .corners_before = chunk_.corners.size()};
        named.mark = {offset, named.name.size()};
        return named;
    }

    void count_skipped(const char* keyword, SkippedLines& lines) const {
        if (lines.count++ > 0) return;
        lines.first_keyword = LineScanner::word_at(keyword);
        lines.first = {chunk_.text.offset_of(keyword), lines.first_keyword.size()};
    }

    Chunk& chunk_;
    std::array<DigitReader, 3> decimals_;
    std::array<DigitReader, 3> index_digits_;
    std::array<DigitReader, 3> signed_digits_;
    DigitReader color_decimals_;
    VectorRun<Vec3> position_run_{"v"};
    VectorRun<Vec2> texcoord_run_{"vt"};
    VectorRun<Vec3> normal_run_{"vn"};
    FaceShape shape_;
};

/// Room for the usual lines of this much text, so that a small file's buffers need not grow step by step.
template <class T>
void clear_for(Buffer<T>& buffer, std::size_t expected_items) {
    buffer.clear();
    if (buffer.capacity() == 0) buffer.reserve(expected_items);
}

}  // namespace

void scan_chunk(const InputFile& file, std::size_t index, Chunk& chunk) {
    chunk.text.load_lines(file, index);
    const std::size_t usual_lines = chunk.text.text().size() / 32;
    clear_for(chunk.positions, usual_lines / 2);
    clear_for(chunk.texcoords, usual_lines / 2);
    clear_for(chunk.normals, usual_lines / 2);
    clear_for(chunk.face_sizes, usual_lines);
    clear_for(chunk.corners, 2 * usual_lines);
    chunk.colors.clear();
    chunk.relative_indices.clear();
    chunk.material_uses.clear();
    chunk.libraries.clear();
    chunk.other_geometry = chunk.unknown = {};
    chunk.colored_positions = 0;
    chunk.positions_only = true;
    ChunkScanner(chunk).run();
}

Location locate_face(const InputFile& file, std::size_t chunk_index, std::size_t triangle) {
    TextChunk text;
    text.load_lines(file, chunk_index);
    std::size_t triangles_passed = 0;
    for (LineScanner line(text); line.next_line(); line.rest_of_line()) {
        if (any_statement(line) != Statement::f) continue;
        const char* const start = line.position();
        std::size_t corners = 0;
        while (!line.word().empty()) ++corners;
        triangles_passed += corners - 2;
        if (triangles_passed > triangle) return text.locate({start, line.position()});
    }
    return file.location();
}

}  // namespace vbproc::obj
