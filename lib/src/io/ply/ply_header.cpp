#include "io/ply/ply_header.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>
#include <utility>

#include "core/words.h"
#include "io/text/line_scanner.h"

namespace vbproc::ply {
namespace {

constexpr std::size_t max_header_bytes = 16UZ << 20;

struct TypeRow {
    std::string_view old_name;
    std::string_view name;
    std::size_t size;
};

/// In the order of Type.
constexpr std::array type_rows{
    TypeRow{"char", "int8", 1},     TypeRow{"uchar", "uint8", 1},    TypeRow{"short", "int16", 2},
    TypeRow{"ushort", "uint16", 2}, TypeRow{"int", "int32", 4},      TypeRow{"uint", "uint32", 4},
    TypeRow{"float", "float32", 4}, TypeRow{"double", "float64", 8}, TypeRow{"int64", "int64", 8},
    TypeRow{"uint64", "uint64", 8},
};

Type read_type(LineScanner& line) {
    const std::string_view word = line.word();
    const std::string name = to_lower(word);
    for (std::size_t i = 0; i < type_rows.size(); ++i) {
        if (name == type_rows[i].name || name == type_rows[i].old_name) return static_cast<Type>(i);
    }
    line.fail(word.data(), fmt::format("{} is not a PLY type", in_quotes(word)),
              "the types are char, uchar, short, ushort, int, uint, float and double");
}

Encoding read_encoding(LineScanner& line) {
    const std::string_view word = line.word();
    if (equal_ignoring_case(word, "ascii")) return Encoding::ascii;
    if (equal_ignoring_case(word, "binary_little_endian")) return Encoding::little_endian;
    if (equal_ignoring_case(word, "binary_big_endian")) return Encoding::big_endian;
    line.fail(word.data(), fmt::format("{} is not a PLY format", in_quotes(word)),
              "the formats are ascii, binary_little_endian and binary_big_endian");
}

Element read_element_line(LineScanner& line, const TextChunk& text) {
    Element element{.name = to_lower(line.word())};
    const std::string_view count = line.word();
    element.declared_at = text.offset_of(count.data());
    const auto [stop, error] = std::from_chars(count.data(), count.data() + count.size(), element.count);
    if (error != std::errc{} || stop != count.data() + count.size()) {
        line.fail(count.data(), fmt::format("{} is not a count of rows", in_quotes(count)));
    }
    return element;
}

Property read_property(LineScanner& line) {
    Property property;
    if (line.take_in_any_case("list")) property.count_type = read_type(line);
    property.type = read_type(line);
    if (line.at_line_end()) line.fail(line.position(), "the property has no name");
    property.name = to_lower(line.word());
    return property;
}

/// Empty if `text` ends first.
std::optional<Header> parse_header(const TextChunk& text, const InputFile& file) {
    LineScanner line(text);
    if (!line.next_line() || !equal_ignoring_case(line.word(), "ply")) {
        throw Error{"this is not a PLY file: it does not start with 'ply'", file.location()};
    }
    line.skip_line();
    const bool lines_end_in_cr = line.position()[0] == '\r' && line.position()[1] != '\n';

    Header header;
    std::optional<Encoding> encoding;
    // Lines of other kinds are comments, and exporters do not always say so.
    for (LineScanner line_end = line; line.next_line(); line = line_end) {
        const char* const start = line.position();
        line_end = line;
        line_end.skip_line();
        const std::uint64_t end = text.offset_of(line_end.position());
        if (end + 1 >= text.text().size() && text.text().size() < file.size()) break;

        const std::string keyword = to_lower(line.word());
        if (keyword == "format") {
            encoding = read_encoding(line);
        } else if (keyword == "element") {
            header.elements.push_back(read_element_line(line, text));
        } else if (keyword == "property") {
            if (header.elements.empty()) line.fail(start, "a property comes before any element");
            header.elements.back().properties.push_back(read_property(line));
        } else if (keyword == "end_header") {
            if (!encoding) line.fail(start, "the header has no 'format' line");
            header.encoding = *encoding;
            // Binary rows may start with any byte, so exactly one line end belongs to the header.
            const bool crlf = !lines_end_in_cr && std::string_view(line_end.position(), 2) == "\r\n";
            header.size = std::min(end + (crlf ? 2 : 1), file.size());
            return header;
        }
    }
    return std::nullopt;
}

void require_room(const Header& header, const InputFile& file) {
    const bool ascii = header.encoding == Encoding::ascii;
    std::uint64_t room = file.size() - header.size + (ascii ? 1 : 0);  // The last line may lack its end.
    for (const Element& element : header.elements) {
        std::uint64_t least_row = 0;
        for (const Property& property : element.properties) {
            least_row += ascii ? 2 : size_of(property.count_type.value_or(property.type));
        }
        if (least_row != 0 && element.count > room / least_row) {
            throw Error{fmt::format("the file is cut off, or this count is wrong: {} cannot hold {} rows of {}",
                                    counted(file.size(), "byte"), element.count, in_quotes(element.name)),
                        locate(file, element)};
        }
        room -= element.count * least_row;
    }
}

}  // namespace

std::size_t size_of(Type type) {
    return type_rows[std::to_underlying(type)].size;
}

Header read_header(const InputFile& file) {
    TextChunk text;
    for (std::size_t size = 4096; size <= max_header_bytes; size *= 16) {
        text.load_head(file, size);
        if (std::optional<Header> header = parse_header(text, file)) {
            require_room(*header, file);
            return *std::move(header);
        }
        if (size >= file.size())
            throw Error{"the file is cut off: its header has no 'end_header' line", file.location()};
    }
    throw Error{fmt::format("the header has no 'end_header' line within the limit of {} MiB", max_header_bytes >> 20),
                file.location()};
}

Location locate(const InputFile& file, const Element& element) {
    return vbproc::locate(file, element.declared_at, std::to_string(element.count).size());
}

}  // namespace vbproc::ply
