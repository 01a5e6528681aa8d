#include "io/text/text_file.h"

#include <utf8.h>

#include <bit>
#include <iterator>
#include <string>

namespace vbproc {

InputFile as_utf8(const InputFile& file) {
    const std::string mark = file.head(3);
    if (mark == "\xef\xbb\xbf") return file.skipping(mark.size());
    const bool big_endian = mark.starts_with("\xfe\xff");
    if (!big_endian && !mark.starts_with("\xff\xfe")) return file;

    if (file.size() % 2 != 0) throw Error{"the file is cut off in the middle of a UTF-16 character", file.location()};
    Buffer<char16_t> units(file.size() / 2 - 1);
    file.read(2, std::as_writable_bytes(std::span{units}));
    if (big_endian) {
        for (char16_t& unit : units) unit = std::byteswap(unit);
    }
    std::string text;
    text.reserve(units.size());
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::exception&) {
        throw Error{"the file starts as UTF-16, but is not valid UTF-16", file.location()};
    }
    return {file.path(), text};
}

}  // namespace vbproc
