#include "capture/reader/codecs.h"

#include <brotli/decode.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <new>

namespace vbproc::capture {
namespace {

class GzipCodec final : public Codec {
public:
    GzipCodec() {
        constexpr int gzip_wrapper = 16;
        if (inflateInit2(&stream_, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc{};
    }
    ~GzipCodec() override { inflateEnd(&stream_); }

    State decode(std::span<const std::byte>& input, std::span<std::byte>& output) override {
        stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
        stream_.avail_in = static_cast<uInt>(input.size());
        stream_.next_out = reinterpret_cast<Bytef*>(output.data());
        stream_.avail_out = static_cast<uInt>(output.size());
        const int status = inflate(&stream_, Z_NO_FLUSH);
        input = input.last(stream_.avail_in);
        output = output.last(stream_.avail_out);
        if (status == Z_OK || status == Z_BUF_ERROR) return State::unfinished;
        return status == Z_STREAM_END && inflateReset(&stream_) == Z_OK ? State::finished : State::failed;
    }
    const char* name() const override { return "gzip"; }

private:
    z_stream stream_{};
};

class ZstdCodec final : public Codec {
public:
    ZstdCodec() {
        if (!stream_) throw std::bad_alloc{};
    }
    ~ZstdCodec() override { ZSTD_freeDStream(stream_); }

    State decode(std::span<const std::byte>& input, std::span<std::byte>& output) override {
        ZSTD_inBuffer from{input.data(), input.size(), 0};
        ZSTD_outBuffer to{output.data(), output.size(), 0};
        const std::size_t status = ZSTD_decompressStream(stream_, &to, &from);
        input = input.subspan(from.pos);
        output = output.subspan(to.pos);
        if (ZSTD_isError(status) != 0) return State::failed;
        return status == 0 ? State::finished : State::unfinished;
    }
    const char* name() const override { return "zstd"; }

private:
    ZSTD_DStream* stream_ = ZSTD_createDStream();
};

class BrotliCodec final : public Codec {
public:
    BrotliCodec() {
        if (!state_) throw std::bad_alloc{};
    }
    ~BrotliCodec() override { BrotliDecoderDestroyInstance(state_); }

    State decode(std::span<const std::byte>& input, std::span<std::byte>& output) override {
        if (BrotliDecoderIsFinished(state_) == BROTLI_TRUE) return State::failed;
        const auto* from = reinterpret_cast<const std::uint8_t*>(input.data());
        auto* to = reinterpret_cast<std::uint8_t*>(output.data());
        std::size_t input_left = input.size();
        std::size_t output_left = output.size();
        const auto status = BrotliDecoderDecompressStream(state_, &input_left, &from, &output_left, &to, nullptr);
        input = input.last(input_left);
        output = output.last(output_left);
        if (status == BROTLI_DECODER_RESULT_ERROR) return State::failed;
        return status == BROTLI_DECODER_RESULT_SUCCESS ? State::finished : State::unfinished;
    }
    const char* name() const override { return "Brotli"; }

private:
    BrotliDecoderState* state_ = BrotliDecoderCreateInstance(nullptr, nullptr, nullptr);
};

}  // namespace

std::unique_ptr<Codec> make_gzip_codec() {
    return std::make_unique<GzipCodec>();
}

std::unique_ptr<Codec> make_zstd_codec() {
    return std::make_unique<ZstdCodec>();
}

std::unique_ptr<Codec> make_brotli_codec() {
    return std::make_unique<BrotliCodec>();
}

}  // namespace vbproc::capture
