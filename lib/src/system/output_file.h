#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "system/platform.h"
#include "system/temporary_file.h"
#include "vbproc/buffer.h"
#include "vbproc/sink.h"

namespace vbproc {

/// A file that is replaced whole or not at all. The bytes go under a temporary name until `commit`; as long as they
/// equal the old file's, they are only compared. A link is followed. A pipe or a device is written directly.
/// Failures throw Error that names the path and the cause.
class OutputFile final : public Sink {
public:
    explicit OutputFile(const std::filesystem::path& path) : OutputFile(path, platform::status_of(path)) {}
    /// For a caller that has the path's status already.
    OutputFile(std::filesystem::path path, const platform::FileStatus& status);

    void write(std::span<const std::byte> bytes) override;

    /// Does all the writing that can fail, so that files which belong together can be committed together.
    void finish();
    /// Returns false if the file held these bytes already, and so was left untouched.
    bool commit();

private:
    [[nodiscard]] bool is_open() const { return old_ || replacement_ || stream_; }
    void put(std::span<const std::byte> bytes);
    [[nodiscard]] bool old_file_continues_with(std::span<const std::byte> bytes);
    void start_replacement();

    std::filesystem::path path_;
    std::filesystem::path target_;  ///< `path_` with its links followed.
    platform::FileStatus old_status_;
    // At most one of these is open; none while all of a new file is pending.
    std::optional<platform::File> old_;
    std::optional<TemporaryFile> replacement_;
    std::optional<platform::File> stream_;

    std::uint64_t equal_bytes_ = 0;
    Buffer<std::byte> pending_;  ///< Small writes, gathered.
    Buffer<std::byte> old_bytes_;
};

/// The path of the file that writing to the link `path` would make or replace. Throws std::system_error for a loop.
[[nodiscard]] std::filesystem::path follow_links(std::filesystem::path path);

}  // namespace vbproc
