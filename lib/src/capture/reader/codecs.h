// The streaming decompressors behind one interface.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace vbproc::capture {

class Codec {
public:
    enum class State : std::uint8_t { unfinished, finished, failed };

    Codec() = default;
    Codec(const Codec&) = delete;
    Codec& operator=(const Codec&) = delete;
    virtual ~Codec() = default;

    /// Drops from the front of `input` what it used and from `output` what it filled.
    /// After `finished`, more input starts another stream in the formats that allow it.
    virtual State decode(std::span<const std::byte>& input, std::span<std::byte>& output) = 0;
    [[nodiscard]] virtual const char* name() const = 0;
};

[[nodiscard]] std::unique_ptr<Codec> make_gzip_codec();
[[nodiscard]] std::unique_ptr<Codec> make_zstd_codec();
[[nodiscard]] std::unique_ptr<Codec> make_brotli_codec();

}  // namespace vbproc::capture
