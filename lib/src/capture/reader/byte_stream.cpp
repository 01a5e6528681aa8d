#include "capture/reader/byte_stream.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "system/parallel.h"

namespace vbproc::capture {

std::string ByteStream::read_name() {
    constexpr std::uint64_t max_name_bytes = 4096;
    const std::uint64_t length = read_uint();
    if (length > max_name_bytes) fail(fmt::format("a name of {} bytes", length));
    std::string name(length, '\0');
    for (char& letter : name) letter = static_cast<char>(read_byte());
    return name;
}

void ByteStream::skip(std::uint64_t count) {
    while (count > 0) count -= take(count).size();
}

void ByteStream::append_to(Buffer<std::byte>& into, std::uint64_t count) {
    while (count > 0) {
        const std::span<const std::byte> piece = take(count);
        into.resize(into.size() + piece.size());
        std::memcpy(std::span{into}.last(piece.size()).data(), piece.data(), piece.size());
        count -= piece.size();
    }
}

void ByteStream::fail(std::string_view problem) const {
    const std::uint64_t position = bytes_loaded_ - static_cast<std::uint64_t>(end_ - next_);
    throw StreamEnded{{Ending::Kind::damaged,
                       fmt::format("{} before byte {} of the unpacked stream, in the block at byte {} of the file",
                                   problem, position, file_offset())}};
}

bool ByteStream::load_block() {
    while (next_ == end_) {
        if (current_.ending) return false;
        if (ready_.taken == ready_.count && unpacking_.valid()) {
            unpacking_.get();
            std::swap(ready_, ahead_);
        }
        if (ready_.taken < ready_.count) {
            std::swap(current_, ready_.blocks.at(ready_.taken++));
        } else {
            unpacker_->unpack_next(current_);
        }
        next_ = current_.bytes.data();
        end_ = next_ + current_.bytes.size();
        bytes_loaded_ += current_.bytes.size();
        if (!unpacking_.valid()) start_unpacking_ahead();
    }
    return true;
}

void ByteStream::start_unpacking_ahead() {
    constexpr std::size_t worth_a_thread = 256UZ << 10;
    const Block& newest = ready_.taken < ready_.count ? ready_.blocks.at(ready_.count - 1) : current_;
    if (newest.ending || newest.bytes.size() < worth_a_thread || thread_count() == 1) return;
    unpacking_ = std::async(std::launch::async, [this] {
        ahead_.count = ahead_.taken = 0;
        for (Block& block : ahead_.blocks) {
            unpacker_->unpack_next(block);
            ++ahead_.count;
            if (block.ending) break;
        }
    });
}

void ByteStream::require_block() {
    if (load_block()) return;
    throw StreamEnded{ending().kind == Ending::Kind::whole ? Ending{Ending::Kind::cut} : ending()};
}

std::uint64_t ByteStream::read_uint_bytewise() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const std::uint8_t byte = read_byte();
        value |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) return value;
    }
    fail("a number of more than 64 bits");
}

std::span<const std::byte> ByteStream::take(std::uint64_t count) {
    if (next_ == end_) require_block();
    const auto size = static_cast<std::size_t>(std::min(count, static_cast<std::uint64_t>(end_ - next_)));
    return {std::exchange(next_, next_ + size), size};
}

}  // namespace vbproc::capture
