#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace vbproc {

/// Where bytes go.
class Sink {
public:
    virtual ~Sink() = default;

    /// Takes all of `bytes`, or throws Error.
    virtual void write(std::span<const std::byte> bytes) = 0;
    void write_text(std::string_view text) { write(std::as_bytes(std::span{text})); }
};

/// Collects the bytes in memory.
class StringSink final : public Sink {
public:
    void write(std::span<const std::byte> bytes) override {
        text.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    }

    std::string text;
};

}  // namespace vbproc
