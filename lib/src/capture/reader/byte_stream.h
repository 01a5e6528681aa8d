#pragma once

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

/// The unpacked bytes of a capture. While one block is read, another thread unpacks the next.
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
    std::uint64_t read_uint() {
        const std::uint8_t first = read_byte();
        return first < 0x80 ? first : read_long_uint(first);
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
    bool load_block();
    void require_block();
    std::uint64_t read_long_uint(std::uint8_t first);
    /// At least one byte, and at most `count`.
    std::span<const std::byte> take(std::uint64_t count);

    const std::byte* next_ = nullptr;
    const std::byte* end_ = nullptr;
    std::uint64_t bytes_loaded_ = 0;
    std::unique_ptr<Unpacker> unpacker_;
    Block current_;
    Block ahead_;
    std::future<void> unpacking_;  ///< Last, so that it is waited for before what it uses is destroyed.
};

}  // namespace vbproc::capture
