#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>

#include "vbproc/buffer.h"
#include "vbproc/sink.h"

namespace vbproc {

/// Holds bytes that must wait their turn: in memory, or in a nameless temporary file if there will be many.
class Spool final : public Sink {
public:
    static constexpr std::uint64_t most_in_memory = std::uint64_t{64} << 20;

    /// Throws Error if it needs a temporary file and cannot have one.
    explicit Spool(std::uint64_t expected_bytes);

    void write(std::span<const std::byte> bytes) override;
    /// Hands on all that was written.
    void play_into(Sink& out);

private:
    struct Closer {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    std::unique_ptr<std::FILE, Closer> file_;
    Buffer<std::byte> memory_;
};

}  // namespace vbproc
