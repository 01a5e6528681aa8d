#include "capture/reader/unpacker.h"

#include <fmt/core.h>
#include <snappy-sinksource.h>
#include <snappy.h>

#include <algorithm>
#include <utility>

#include "capture/reader/codecs.h"

namespace vbproc::capture {
namespace {

constexpr std::string_view snappy_mark = "at";
constexpr std::string_view gzip_mark = "\x1f\x8b";
constexpr std::string_view zstd_mark = "\x28\xb5\x2f\xfd";

/// apitrace's own container: a run of Snappy blocks, each after its 32-bit length.
class SnappyUnpacker final : public Unpacker {
public:
    explicit SnappyUnpacker(InputFile file) : file_(std::move(file)) {}

    void unpack_next(Block& block) override {
        block.bytes.clear();
        block.file_offset = offset_;
        block.ending = unpack_chunk(block);
        if (!block.ending && offset_ == file_.size()) block.ending = Ending{};
    }

private:
    /// apitrace writes 1 MiB.
    static constexpr std::size_t max_chunk_bytes = 16UZ << 20;

    std::optional<Ending> unpack_chunk(Block& block) {
        Ending cut{Ending::Kind::cut};
        const auto damaged = [&] {
            return Ending{Ending::Kind::damaged,
                          fmt::format("the Snappy chunk at byte {} does not unpack", block.file_offset)};
        };
        std::uint32_t length = 0;
        if (file_.size() - offset_ < sizeof length) return cut;
        read(std::as_writable_bytes(std::span{&length, 1}));
        // A system that goes down may leave zeros where the rest of the file was to be.
        if (length == 0) return cut;
        if (length > snappy::MaxCompressedLength(max_chunk_bytes)) return damaged();

        packed_.resize(std::min<std::uint64_t>(length, file_.size() - offset_));
        read(std::as_writable_bytes(std::span{packed_}));
        const bool whole = packed_.size() == length;
        std::size_t size = 0;
        if (!snappy::GetUncompressedLength(packed_.data(), packed_.size(), &size)) return whole ? damaged() : cut;
        if (size > max_chunk_bytes) return damaged();

        block.bytes.resize(size);
        char* out = reinterpret_cast<char*>(block.bytes.data());
        if (!whole) {
            snappy::ByteArraySource source(packed_.data(), packed_.size());
            snappy::UncheckedByteArraySink sink(out);
            block.bytes.resize(snappy::UncompressAsMuchAsPossible(&source, &sink));
            return cut;
        }
        if (snappy::RawUncompress(packed_.data(), packed_.size(), out)) return std::nullopt;
        block.bytes.clear();
        return damaged();
    }

    void read(std::span<std::byte> into) {
        file_.read(offset_, into);
        offset_ += into.size();
    }

    InputFile file_;
    std::uint64_t offset_ = snappy_mark.size();
    Buffer<char> packed_;
};

class StreamUnpacker final : public Unpacker {
public:
    StreamUnpacker(InputFile file, std::unique_ptr<Codec> codec) : file_(std::move(file)), codec_(std::move(codec)) {}

    void unpack_next(Block& block) override {
        block.bytes.resize(block_bytes);
        block.file_offset = position();
        block.ending.reset();
        std::span<std::byte> room{block.bytes};
        while (!room.empty() && !block.ending) block.ending = decode_into(room);
        block.bytes.resize(block_bytes - room.size());
    }

private:
    static constexpr std::size_t block_bytes = 1UZ << 20;
    static constexpr std::size_t read_bytes = 256UZ << 10;

    std::optional<Ending> decode_into(std::span<std::byte>& room) {
        if (unused_.empty()) {
            packed_.resize(std::min<std::uint64_t>(read_bytes, file_.size() - offset_));
            file_.read(offset_, packed_);
            offset_ += packed_.size();
            unused_ = packed_;
        }
        const std::size_t room_before = room.size();
        const Codec::State state = codec_->decode(unused_, room);
        if (state == Codec::State::failed) {
            return Ending{Ending::Kind::damaged,
                          fmt::format("the {} data stops making sense at byte {}", codec_->name(), position())};
        }
        if (position() < file_.size()) return std::nullopt;
        if (state == Codec::State::finished) return Ending{};
        if (room.size() == room_before) return Ending{Ending::Kind::cut};
        return std::nullopt;
    }

    [[nodiscard]] std::uint64_t position() const { return offset_ - unused_.size(); }

    InputFile file_;
    std::unique_ptr<Codec> codec_;
    std::uint64_t offset_ = 0;
    Buffer<std::byte> packed_;
    std::span<const std::byte> unused_;
};

}  // namespace

std::unique_ptr<Unpacker> open_unpacker(const InputFile& file) {
    const std::string head = file.head(zstd_mark.size());
    if (head.starts_with(snappy_mark)) return std::make_unique<SnappyUnpacker>(file);
    if (head.starts_with(gzip_mark)) return std::make_unique<StreamUnpacker>(file, make_gzip_codec());
    if (head.starts_with(zstd_mark)) return std::make_unique<StreamUnpacker>(file, make_zstd_codec());
    return std::make_unique<StreamUnpacker>(file, make_brotli_codec());
}

}  // namespace vbproc::capture
