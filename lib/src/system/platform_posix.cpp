#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <cerrno>
#include <csignal>
#include <string>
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

int descriptor_of(Channel channel) {
    return channel == Channel::out ? STDOUT_FILENO : STDERR_FILENO;
}

void write_to(int descriptor, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        bytes = bytes.subspan(checked([&] { return ::write(descriptor, bytes.data(), bytes.size()); }));
    }
}

FileStatus from_stat(const struct stat& status, bool is_link) {
    FileStatus::Type type = FileStatus::Type::stream;
    if (S_ISREG(status.st_mode)) type = FileStatus::Type::regular;
    if (S_ISDIR(status.st_mode)) type = FileStatus::Type::folder;
    return {.type = type,
            .is_link = is_link,
            .identity = {static_cast<std::uint64_t>(status.st_dev), status.st_ino},
            .size = static_cast<std::uint64_t>(status.st_size),
            .permissions = static_cast<std::filesystem::perms>(status.st_mode) & std::filesystem::perms::all};
}

}  // namespace

std::vector<std::string> start_program(int argc, char** argv) {
    return {argv + std::min(argc, 1), argv + argc};
}

FileStatus status_of(const std::filesystem::path& path) {
    struct stat status{};
    if (::lstat(path.c_str(), &status) != 0) return {};
    const bool is_link = S_ISLNK(status.st_mode);
    if (is_link && ::stat(path.c_str(), &status) != 0) return {.is_link = true};
    return from_stat(status, is_link);
}

FileStatus status_of(Channel channel) {
    struct stat status{};
    return ::fstat(descriptor_of(channel), &status) == 0 ? from_stat(status, false) : FileStatus{};
}

File File::open_to_read(const std::filesystem::path& path) {
    return File{checked([&] { return ::open(path.c_str(), O_RDONLY | O_CLOEXEC); })};
}

File File::create(const std::filesystem::path& path) {
    return File{checked([&] { return ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666); })};
}

File File::open_to_append(const std::filesystem::path& path) {
    return File{checked([&] { return ::open(path.c_str(), O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC); })};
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
    struct stat status{};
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

void File::write_all(std::span<const std::byte> bytes) const {
    write_to(descriptor_, bytes);
}

void File::close() {
    if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) {
        throw std::system_error(errno, std::generic_category());
    }
}

bool create_whole([[maybe_unused]] const std::filesystem::path& path,
                  [[maybe_unused]] std::span<const std::byte> bytes) {
#ifdef O_TMPFILE
    const int file = ::open((path.parent_path() / ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
    if (file < 0) return false;
    const std::string nameless = "/proc/self/fd/" + std::to_string(file);
    // The first way to link is faster, and before Linux 6.10 only root may take it.
    const bool created = std::cmp_equal(::write(file, bytes.data(), bytes.size()), bytes.size()) &&
                         (::linkat(file, "", AT_FDCWD, path.c_str(), AT_EMPTY_PATH) == 0 ||
                          ::linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0);
    ::close(file);
    return created;
#else
    return false;
#endif
}

void write_all(Channel channel, std::span<const std::byte> bytes) {
    write_to(descriptor_of(channel), bytes);
}

bool is_terminal(Channel channel) {
    return ::isatty(descriptor_of(channel)) != 0;
}

std::uint64_t process_id() {
    return ::getpid();
}

void on_interrupt(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        // nohup ignores a signal on purpose.
        if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void remove_file(const std::filesystem::path& path) noexcept {
    ::unlink(path.c_str());
}

void end_by_signal(int signal) noexcept {
    sigset_t all{};
    sigfillset(&all);
    std::signal(signal, SIG_DFL);
    ::pthread_sigmask(SIG_UNBLOCK, &all, nullptr);
    std::raise(signal);
    ::_exit(128 + signal);  // A container's first process is not ended by its own signal.
}

void wait_forever() noexcept {
    for (;;) ::pause();
}

void keep_freed_memory() noexcept {
#ifdef __GLIBC__
    ::mallopt(M_MMAP_THRESHOLD, huge_page_size);
    ::mallopt(M_TRIM_THRESHOLD, 4 * huge_page_size);
#endif
}

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) noexcept {
#ifdef MADV_HUGEPAGE
    ::madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace vbproc::platform
