// The compression around a capture's stream of events.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "system/input_file.h"
#include "vbproc/buffer.h"

namespace vbproc::capture {

/// Why a capture has no more calls.
struct Ending {
    enum class Kind : std::uint8_t { whole, cut, damaged };

    Kind kind = Kind::whole;
    std::string damage;  ///< What is wrong, and at which byte.
};

/// The next piece of the stream.
struct Block {
    Buffer<std::byte> bytes;
    std::uint64_t file_offset = 0;  ///< Where in the file its compressed form starts.
    std::optional<Ending> ending;   ///< Set in the last block, whose bytes are still good.
};

class Unpacker {
public:
    virtual ~Unpacker() = default;

    /// Overwrites `block`, and reuses its memory. Throws Error only if the file cannot be read.
    virtual void unpack_next(Block& block) = 0;
};

/// Picks Snappy, gzip or zstd by the file's first bytes, and otherwise Brotli, which has no mark.
[[nodiscard]] std::unique_ptr<Unpacker> open_unpacker(const InputFile& file);

}  // namespace vbproc::capture
