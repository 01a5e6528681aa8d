#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "system/platform.h"

namespace vbproc::platform {
namespace {

/// Repeats a system call that a signal interrupts, and throws if it fails.
template <class Call>
auto checked(Call call) {
    for (;;) {
        const auto result = call();
        if (result >= 0) return result;
        if (errno != EINTR) throw std::system_error(errno, std::generic_category());
    }
}

}  // namespace

File File::open_to_read(const std::filesystem::path& path) {
    return File{checked([&] { return ::open(path.c_str(), O_RDONLY | O_CLOEXEC); })};
}

File::File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

File& File::operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
}

File::~File() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

std::optional<std::uint64_t> File::size() const {
    struct stat status {};
    checked([&] { return ::fstat(descriptor_, &status); });
    if (!S_ISREG(status.st_mode)) return std::nullopt;
    return status.st_size;
}

std::size_t File::read_at(std::uint64_t offset, std::span<std::byte> into) const {
    return checked([&] { return ::pread(descriptor_, into.data(), into.size(), static_cast<off_t>(offset)); });
}

std::size_t File::read_next(std::span<std::byte> into) const {
    return checked([&] { return ::read(descriptor_, into.data(), into.size()); });
}

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) noexcept {
#ifdef MADV_HUGEPAGE
    ::madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace vbproc::platform
