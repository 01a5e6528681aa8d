// After the header comes the inflated size, and then blocks: two WORD sizes, "CK", and a whole deflate stream that
// may refer back into the blocks before it.
#include "io/x/mszip.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>
#include <vector>

#include "core/bytes.h"
#include "io/x/scanner.h"

namespace vbproc::x {
namespace {

struct Block {
    std::size_t position = 0;
    std::string_view deflated;
    std::size_t inflated_size = 0;
};

Error damaged_block(std::size_t position, std::string_view cause, const Location& where) {
    return Error{fmt::format("the compressed block at byte {} {}", position, cause), where};
}

std::vector<Block> list_blocks(std::string_view file, const Location& where) {
    constexpr std::string_view signature = "CK";
    constexpr std::size_t sizes = 4;
    constexpr std::size_t best_deflate_ratio = 1032;
    std::vector<Block> blocks;
    for (std::size_t at = header_size + 4; at < file.size();) {
        const std::string_view rest = file.substr(at);
        const std::size_t stored = rest.size() < sizes ? 0 : load_as<std::uint16_t>(rest.data() + 2);
        if (rest.size() < sizes + stored) throw damaged_block(at, "is cut off", where);
        const std::string_view body = rest.substr(sizes, stored);
        if (!body.starts_with(signature)) throw damaged_block(at, "has no MSZIP signature", where);
        blocks.push_back({at, body.substr(signature.size()), load_as<std::uint16_t>(rest.data())});
        if (blocks.back().inflated_size > stored * best_deflate_ratio) throw damaged_block(at, "is damaged", where);
        at += sizes + stored;
    }
    return blocks;
}

/// Writes the block at `out`, which has `history` inflated bytes before it.
bool inflate_block(z_stream& stream, const Block& block, char* out, std::size_t history) {
    auto* bytes = reinterpret_cast<Bytef*>(out);
    const auto window = static_cast<uInt>(std::min<std::size_t>(history, 1U << MAX_WBITS));
    inflateReset(&stream);
    inflateSetDictionary(&stream, bytes - window, window);
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(block.deflated.data()));
    stream.avail_in = static_cast<uInt>(block.deflated.size());
    stream.next_out = bytes;
    stream.avail_out = static_cast<uInt>(block.inflated_size);
    // Some writers flush each block of one long stream, and never end it.
    const int status = inflate(&stream, Z_SYNC_FLUSH);
    return stream.avail_out == 0 && (status == Z_STREAM_END || (status == Z_OK && stream.avail_in == 0));
}

}  // namespace

Buffer<char> inflate_mszip(std::string_view file, const ExpansionLimit& limit, const Location& where) {
    if (file.size() < header_size + 4) throw Error{"the file is cut off before its compressed data", where};
    const std::vector<Block> blocks = list_blocks(file, where);
    std::size_t size = header_size;
    for (const Block& block : blocks) size += block.inflated_size;
    limit.require(static_cast<double>(size), "the compressed blocks");
    // Writers differ on whether this counts the header.
    const std::size_t declared = load_as<std::uint32_t>(file.data() + header_size);
    if (size < declared) {
        throw Error{fmt::format("the file is cut off: its blocks hold {} of {} bytes", size, declared), where};
    }

    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc{};
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> ender{&stream, inflateEnd};
    Buffer<char> contents(size);
    std::size_t filled = file.copy(contents.data(), header_size);
    for (const Block& block : blocks) {
        if (!inflate_block(stream, block, contents.data() + filled, filled - header_size)) {
            throw damaged_block(block.position, "is damaged", where);
        }
        filled += block.inflated_size;
    }
    return contents;
}

}  // namespace vbproc::x
