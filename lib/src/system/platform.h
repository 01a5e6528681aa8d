// All that differs between operating systems. Failures throw std::system_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>

namespace vbproc::platform {

class File {
public:
    [[nodiscard]] static File open_to_read(const std::filesystem::path& path);

    File(File&& other) noexcept;
    File& operator=(File&& other) noexcept;
    ~File();

    /// Empty for a pipe or a device.
    [[nodiscard]] std::optional<std::uint64_t> size() const;
    /// Both return how many bytes they read, which is 0 only at the end.
    std::size_t read_at(std::uint64_t offset, std::span<std::byte> into) const;
    std::size_t read_next(std::span<std::byte> into) const;

private:
    explicit File(int descriptor) : descriptor_(descriptor) {}

    int descriptor_;
};

inline constexpr std::size_t huge_page_size = std::size_t{2} << 20;

/// A hint, for memory that starts on a huge page.
void prefer_huge_pages(void* memory, std::size_t bytes) noexcept;

}  // namespace vbproc::platform
