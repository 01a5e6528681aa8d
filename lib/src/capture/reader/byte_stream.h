#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <future>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "capture/reader/unpacker.h"
#include "core/bytes.h"

namespace vbproc::capture {

/// Thrown by a read that the capture cannot answer. It never leaves the reader.
struct StreamEnded : std::exception {
    explicit StreamEnded(Ending why) : ending(std::move(why)) {}

    Ending ending;
};

/// The unpacked bytes of a capture. While some are read, another thread unpacks the next.
class ByteStream {
public:
    explicit ByteStream(const InputFile& file) : unpacker_(open_unpacker(file)) {}

    /// Whether every good byte has been read; `ending` then says why there are no more.
    [[nodiscard]] bool at_end() { return next_ == end_ && !load_block(); }
    [[nodiscard]] Ending ending() const { return current_.ending.value_or(Ending{}); }
    [[nodiscard]] std::uint64_t file_offset() const { return current_.file_offset; }

    std::uint8_t read_byte() {
        if (next_ == end_) [[unlikely]]
            require_block();
        return static_cast<std::uint8_t>(*next_++);
    }
    /// LEB128.
    [[gnu::always_inline]] std::uint64_t read_uint() {
        constexpr std::uint64_t high_bits = 0x8080808080808080;
        if (end_ - next_ < 8) [[unlikely]]
            return read_uint_bytewise();
        auto word = load_as<std::uint64_t>(next_);
        if ((word & 0x80) == 0) {
            ++next_;
            return word & 0x7f;
        }
        // Addresses and values vary in length, so a loop over their bytes would often be mispredicted.
        const std::uint64_t last_bytes = ~word & high_bits;
        if (last_bytes == 0) [[unlikely]]
            return read_uint_bytewise();
        next_ += std::countr_zero(last_bytes) / 8 + 1;
        word &= (last_bytes ^ (last_bytes - 1)) & ~high_bits;
        word = (word & 0x007f007f007f007f) | (word & 0x7f007f007f007f00) >> 1;
        word = (word & 0x00003fff00003fff) | (word & 0x3fff00003fff0000) >> 2;
        return (word & 0x000000000fffffff) | (word & 0x0fffffff00000000) >> 4;
    }
    template <class T>
    T read_raw() {
        T value{};
        if (end_ - next_ < static_cast<std::ptrdiff_t>(sizeof value)) [[unlikely]] {
            for (std::byte& place : std::as_writable_bytes(std::span{&value, 1})) place = std::byte{read_byte()};
            return value;
        }
        value = load_as<T>(next_);
        next_ += sizeof value;
        return value;
    }
    /// A string that is short enough to be a name.
    [[nodiscard]] std::string read_name();
    void skip(std::uint64_t count);
    /// Grows `into` only as bytes arrive, so a false count takes no memory.
    void append_to(Buffer<std::byte>& into, std::uint64_t count);

    /// Ends the stream as damaged, at the present place.
    [[noreturn]] void fail(std::string_view problem) const;

private:
    /// Some blocks are slow to unpack and others to parse, so the threads meet only after several.
    struct Batch {
        std::array<Block, 6> blocks;
        std::size_t count = 0;
        std::size_t taken = 0;
    };

    bool load_block();
    void start_unpacking_ahead();
    void require_block();
    std::uint64_t read_uint_bytewise();
    /// At least one byte, and at most `count`.
    std::span<const std::byte> take(std::uint64_t count);

    const std::byte* next_ = nullptr;
    const std::byte* end_ = nullptr;
    std::uint64_t bytes_loaded_ = 0;
    std::unique_ptr<Unpacker> unpacker_;
    Block current_;
    Batch ready_;
    Batch ahead_;
    std::future<void> unpacking_;  ///< Last, so that it is waited for before what it uses is destroyed.
};

}  // namespace vbproc::capture
