// All that differs between operating systems. Failures throw std::system_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <tuple>

#include "vbproc/standard_streams.h"

namespace vbproc::platform {

[[nodiscard]] std::vector<std::string> start_program(int argc, char** argv);

/// Equal for all names of one file.
struct FileIdentity {
    std::uint64_t device = 0;
    std::uint64_t number = 0;

    bool operator==(const FileIdentity&) const = default;
    bool operator<(const FileIdentity& other) const {
        return std::tie(device, number) < std::tie(other.device, other.number);
    }
};

struct FileStatus {
    /// A `stream` is a pipe or a device; `missing` is also what cannot be looked at.
    enum class Type : std::uint8_t { missing, regular, folder, stream };

    Type type = Type::missing;  ///< Of the link's target, as are the rest.
    bool is_link = false;
    FileIdentity identity;
    std::uint64_t size = 0;
    std::filesystem::perms permissions = std::filesystem::perms::none;
};

[[nodiscard]] FileStatus status_of(const std::filesystem::path& path);
[[nodiscard]] FileStatus status_of(Channel channel);

class File {
public:
    [[nodiscard]] static File open_to_read(const std::filesystem::path& path);
    /// Fails if the name is taken.
    [[nodiscard]] static File create(const std::filesystem::path& path);
    /// For a pipe or a device.
    [[nodiscard]] static File open_to_append(const std::filesystem::path& path);

    File(File&& other) noexcept;
    File& operator=(File&& other) noexcept;
    ~File();

    /// Empty for a pipe or a device.
    [[nodiscard]] std::optional<std::uint64_t> size() const;
    /// Both return how many bytes they read, which is 0 only at the end.
    std::size_t read_at(std::uint64_t offset, std::span<std::byte> into) const;
    std::size_t read_next(std::span<std::byte> into) const;
    void write_all(std::span<const std::byte> bytes) const;
    /// Some file systems report a failed write only here.
    void close();

private:
    explicit File(int descriptor) : descriptor_(descriptor) {}

    int descriptor_;
};

/// Makes a new file that has all its bytes from the moment that it has a name, which spares a rename. Returns false,
/// having changed nothing, if the name is taken, a write fails or the file system cannot do this.
[[nodiscard]] bool create_whole(const std::filesystem::path& path, std::span<const std::byte> bytes);

void write_all(Channel channel, std::span<const std::byte> bytes);
[[nodiscard]] bool is_terminal(Channel channel);

[[nodiscard]] std::uint64_t process_id();

/// Has `handler` called, on any thread and at any point, when the process is asked to end. From now on a closed pipe
/// and a file size limit are failed writes, and do not end the process.
void on_interrupt(void (*handler)(int signal));

// A handler may call these three.
void remove_file(const std::filesystem::path& path) noexcept;
/// Ends the process as if there were no handler.
[[noreturn]] void end_by_signal(int signal) noexcept;
[[noreturn]] void wait_forever() noexcept;

inline constexpr std::size_t huge_page_size = 2UZ << 20;

void keep_freed_memory() noexcept;

/// A hint, for memory that starts on a huge page.
void prefer_huge_pages(void* memory, std::size_t bytes) noexcept;

}  // namespace vbproc::platform
