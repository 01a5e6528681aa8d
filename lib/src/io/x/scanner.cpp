#include "io/x/scanner.h"

#include <fmt/core.h>

#include <utility>

#include "core/words.h"
#include "io/text/text_file.h"
#include "io/x/mszip.h"

namespace vbproc::x {
namespace {

std::string describe(const Token& token) {
    switch (token.kind) {
        case TokenKind::end:
            return "the end of the file";
        case TokenKind::open:
            return "'{'";
        case TokenKind::close:
            return "'}'";
        case TokenKind::string:
            return "the string " + in_quotes(token.text);
        case TokenKind::guid:
            return "a GUID";
        default:
            return token.text.empty() ? "other data" : in_quotes(token.text);
    }
}

}  // namespace

std::uint32_t Scanner::read_dword(const Numbering& numbering) {
    std::uint32_t number = 0;
    read_dwords({&number, 1}, numbering);
    return number;
}

std::size_t Scanner::read_count(std::string_view items, std::size_t numbers_each) {
    const std::size_t start = position();
    const std::size_t count = read_dword();
    if (count > numbers_left() / numbers_each) {
        throw error_at(start, fmt::format("the rest of the file is too short for {} {}: it is cut off, or the count is "
                                          "wrong",
                                          count, items));
    }
    return count;
}

Error Scanner::unexpected(std::string_view expected) {
    const Token token = peek();
    return error_at(token.position, fmt::format("expected {}, but found {}", expected, describe(token)));
}

Error Scanner::out_of_range(std::size_t position, std::uint32_t number, const Numbering& numbering) {
    return error_at(position, fmt::format("{} index {} is out of range: the mesh has {}", numbering.item,
                                          static_cast<std::int32_t>(number),
                                          counted(numbering.count, numbering.item, numbering.items)));
}

std::unique_ptr<Scanner> open_scanner(const InputFile& file, const ExpansionLimit& limit) {
    Buffer<char> contents = as_utf8(file).read_all();
    // A text file that was pasted or generated may start with blank lines.
    const std::string_view whole{contents.data(), contents.size()};
    const std::size_t start = std::min(whole.find_first_not_of(" \t\r\n"), whole.size());
    const std::string header = to_lower(whole.substr(start, header_size));
    if (header.size() < header_size || !header.starts_with("xof")) {
        throw Error{whole.empty() ? "the file is empty" : "this is not a DirectX .x file: it has no 'xof' header",
                    file.location()};
    }
    const std::string_view form = trim(std::string_view{header}.substr(8, 4));
    const std::string_view float_bits = std::string_view{header}.substr(12);
    if (form != "txt" && form != "bin" && form != "tzip" && form != "bzip") {
        throw Error{fmt::format("the header's format is {}, not txt, bin, tzip or bzip", in_quotes(form)),
                    file.location()};
    }
    if (float_bits != "0032" && float_bits != "0064") {
        throw Error{fmt::format("the header's float size is {}, not 0032 or 0064", in_quotes(float_bits)),
                    file.location()};
    }
    if (form != "txt" && start != 0) throw Error{"the binary file has blanks before its header", file.location()};

    if (form.ends_with("zip")) contents = inflate_mszip(whole, limit, file.location());
    if (form.starts_with('t')) return scan_text(std::move(contents), start + header_size, file.location());
    return scan_binary(std::move(contents), float_bits == "0064", file.location());
}

}  // namespace vbproc::x
