#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "vbproc/buffer.h"
#include "vbproc/error.h"

namespace vbproc {

/// An open file that any number of threads may read at once. Copies share it, and the last one closes it.
class InputFile {
public:
    /// A pipe is read to its end at once. Throws Error that names the path and the cause.
    explicit InputFile(const std::filesystem::path& path);
    /// A file that exists only in memory. Its side files are looked for beside `path`.
    InputFile(const std::filesystem::path& path, std::string_view contents);

    [[nodiscard]] const std::filesystem::path& path() const;
    /// The file as a whole, for messages.
    [[nodiscard]] Location location() const { return {.file = path().string()}; }
    [[nodiscard]] std::uint64_t size() const;

    /// Fills all of `into`. Throws Error if the file ends first.
    void read(std::uint64_t offset, std::span<std::byte> into) const;
    /// Up to `count` bytes from the start.
    [[nodiscard]] std::string head(std::size_t count) const;
    [[nodiscard]] Buffer<char> read_all() const;
    /// The same file without its first `bytes`, which it must have.
    [[nodiscard]] InputFile skipping(std::uint64_t bytes) const;

private:
    struct Contents;
    std::shared_ptr<const Contents> contents_;
    std::uint64_t start_ = 0;
};

}  // namespace vbproc
