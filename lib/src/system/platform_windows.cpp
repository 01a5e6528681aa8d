#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <new>
#include <system_error>
#include <utility>

#include "system/platform.h"

// What the C runtime calls before wmain. No header declares it.
extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** environment, int expand_wildcards, int* mode);

namespace vbproc::platform {
namespace {

/// Throws the last error unless `succeeded`, as the errno that means the same if there is one.
void require(bool succeeded) {
    if (succeeded) return;
    const auto error = std::system_category().default_error_condition(static_cast<int>(::GetLastError()));
    throw std::system_error(error.value(), error.category());
}

/// A handle has 32 significant bits, and the invalid one is -1.
HANDLE handle_of(int descriptor) {
    return ::LongToHandle(descriptor);
}

HANDLE handle_of(Channel channel) {
    return ::GetStdHandle(channel == Channel::out ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

/// As on POSIX, an open file keeps nobody else from using or removing it.
HANDLE open_shared(const std::filesystem::path& path, DWORD access, DWORD disposition, DWORD flags) {
    return ::CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                         disposition, flags, nullptr);
}

int open_descriptor(const std::filesystem::path& path, DWORD access, DWORD disposition) {
    HANDLE handle = open_shared(path, access, disposition, FILE_ATTRIBUTE_NORMAL);
    require(handle != INVALID_HANDLE_VALUE);
    return ::HandleToLong(handle);
}

DWORD one_transfer(std::size_t bytes) {
    return static_cast<DWORD>(std::min(bytes, 1UZ << 30));
}

std::size_t read_from(HANDLE handle, std::span<std::byte> into, OVERLAPPED* position) {
    DWORD count = 0;
    require(::ReadFile(handle, into.data(), one_transfer(into.size()), &count, position) != 0 ||
            ::GetLastError() == ERROR_HANDLE_EOF || ::GetLastError() == ERROR_BROKEN_PIPE);
    return count;
}

void write_to(HANDLE handle, std::span<const std::byte> bytes) {
    for (DWORD count = 0; !bytes.empty(); bytes = bytes.subspan(count)) {
        require(::WriteFile(handle, bytes.data(), one_transfer(bytes.size()), &count, nullptr) != 0);
    }
}

std::uint64_t joined(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32 | low;
}

/// `is_link` stays false: MinGW's std::filesystem cannot read a link, so an output replaces the link itself.
FileStatus status_of_handle(HANDLE handle) {
    using std::filesystem::perms;
    if (::GetFileType(handle) != FILE_TYPE_DISK) return {.type = FileStatus::Type::stream};
    BY_HANDLE_FILE_INFORMATION file{};
    if (::GetFileInformationByHandle(handle, &file) == 0) return {};
    const bool is_folder = (file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    const bool is_read_only = (file.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0;
    return {.type = is_folder ? FileStatus::Type::folder : FileStatus::Type::regular,
            .identity = {file.dwVolumeSerialNumber, joined(file.nFileIndexHigh, file.nFileIndexLow)},
            .size = joined(file.nFileSizeHigh, file.nFileSizeLow),
            .permissions = is_read_only ? perms::owner_read : perms::all};
}

/// The console outlives the process, so it gets its code page back.
UINT earlier_code_page = 0;
void restore_code_page() {
    ::SetConsoleOutputCP(earlier_code_page);
}

void (*interrupt_handler)(int) = nullptr;

/// What `*` and `?` in the last part of a path match, in order; or the word itself. The C runtime could do this, but
/// Wine's does not.
std::vector<std::string> expand_wildcards(const std::filesystem::path& word) {
    WIN32_FIND_DATAW entry;
    const bool is_pattern = word.filename().native().find_first_of(L"*?") != std::wstring::npos;
    HANDLE search = is_pattern ? ::FindFirstFileW(word.c_str(), &entry) : INVALID_HANDLE_VALUE;
    std::vector<std::string> matches;
    if (search != INVALID_HANDLE_VALUE) {
        do {
            const std::filesystem::path name{entry.cFileName};
            if (name != "." && name != "..") matches.push_back((word.parent_path() / name).string());
        } while (::FindNextFileW(search, &entry) != 0);
        ::FindClose(search);
    }
    std::ranges::sort(matches);
    return matches.empty() ? std::vector{word.string()} : matches;
}

}  // namespace

std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
    ::_setmode(::_fileno(stdout), _O_BINARY);
    ::_setmode(::_fileno(stderr), _O_BINARY);
    earlier_code_page = ::GetConsoleOutputCP();
    ::SetConsoleOutputCP(CP_UTF8);
    std::atexit(restore_code_page);

    // main's arguments have lost all that the ANSI code page cannot hold, and cmd.exe expands no wildcards.
    int count = 0;
    int allocation_mode = 0;
    wchar_t** words = nullptr;
    wchar_t** environment = nullptr;
    if (::__wgetmainargs(&count, &words, &environment, 0, &allocation_mode) != 0) throw std::bad_alloc{};
    std::vector<std::string> arguments;
    for (int index = 1; index < count; ++index)
        std::ranges::move(expand_wildcards(words[index]), std::back_inserter(arguments));
    return arguments;
}

FileStatus status_of(const std::filesystem::path& path) {
    // Opening a named pipe to look at it would use up its one connection.
    if (path.native().starts_with(LR"(\\.\pipe\)")) return {.type = FileStatus::Type::stream};
    HANDLE handle = open_shared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (handle == INVALID_HANDLE_VALUE) return {};
    const FileStatus status = status_of_handle(handle);
    ::CloseHandle(handle);
    return status;
}

FileStatus status_of(Channel channel) {
    return status_of_handle(handle_of(channel));
}

File File::open_to_read(const std::filesystem::path& path) {
    // Windows itself would say that access is denied.
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
        throw std::system_error(make_error_code(std::errc::is_a_directory));
    }
    return File{open_descriptor(path, GENERIC_READ, OPEN_EXISTING)};
}

File File::create(const std::filesystem::path& path) {
    return File{open_descriptor(path, GENERIC_WRITE, CREATE_NEW)};
}

File File::open_to_append(const std::filesystem::path& path) {
    return File{open_descriptor(path, GENERIC_WRITE, OPEN_EXISTING)};
}

File::File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

File& File::operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
}

File::~File() {
    if (descriptor_ >= 0) ::CloseHandle(handle_of(descriptor_));
}

std::optional<std::uint64_t> File::size() const {
    const FileStatus status = status_of_handle(handle_of(descriptor_));
    if (status.type != FileStatus::Type::regular) return std::nullopt;
    return status.size;
}

std::size_t File::read_at(std::uint64_t offset, std::span<std::byte> into) const {
    OVERLAPPED position{};
    position.Offset = static_cast<DWORD>(offset);
    position.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return read_from(handle_of(descriptor_), into, &position);
}

std::size_t File::read_next(std::span<std::byte> into) const {
    return read_from(handle_of(descriptor_), into, nullptr);
}

void File::write_all(std::span<const std::byte> bytes) const {
    write_to(handle_of(descriptor_), bytes);
}

void File::close() {
    require(::CloseHandle(handle_of(std::exchange(descriptor_, -1))) != 0);
}

// Windows has no file without a name.
bool create_whole(const std::filesystem::path& /*path*/, std::span<const std::byte> /*bytes*/) {
    return false;
}

void write_all(Channel channel, std::span<const std::byte> bytes) {
    write_to(handle_of(channel), bytes);
}

bool is_terminal(Channel channel) {
    // A console acts on colour codes only once it is asked to.
    DWORD mode = 0;
    return ::GetConsoleMode(handle_of(channel), &mode) != 0 &&
           ::SetConsoleMode(handle_of(channel), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::uint64_t process_id() {
    return ::GetCurrentProcessId();
}

void on_interrupt(void (*handler)(int)) {
    interrupt_handler = handler;
    const PHANDLER_ROUTINE on_event = [](DWORD /*event*/) -> BOOL {
        interrupt_handler(SIGINT);
        // This is a thread of its own, whose return would let Windows end the process during the clean-up.
        wait_forever();
    };
    ::SetConsoleCtrlHandler(on_event, TRUE);
}

void remove_file(const std::filesystem::path& path) noexcept {
    ::SetFileAttributesW(path.c_str(), FILE_ATTRIBUTE_NORMAL);  // A read-only file cannot be deleted.
    ::DeleteFileW(path.c_str());
}

void end_by_signal(int /*signal*/) noexcept {
    restore_code_page();
    ::ExitProcess(STATUS_CONTROL_C_EXIT);
}

void wait_forever() noexcept {
    for (;;) ::Sleep(INFINITE);
}

// The heap has no such setting.
void keep_freed_memory() noexcept {}

// Large pages need a privilege that users do not have.
void prefer_huge_pages(void* /*memory*/, std::size_t /*bytes*/) noexcept {}

}  // namespace vbproc::platform
