#include "system/input_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <system_error>

#include "system/parallel.h"
#include "system/platform.h"

namespace vbproc {

struct InputFile::Contents {
    std::filesystem::path path;
    std::uint64_t size = 0;
    std::optional<platform::File> file;  ///< Empty if all the bytes are in `memory`.
    Buffer<char> memory;                 ///< The first bytes.
};

namespace {

/// A pipe has no size to check, and an endless one must not take all memory.
constexpr std::size_t max_pipe_bytes = 512UZ << 20;

Error unreadable(const std::filesystem::path& path, const std::system_error& error) {
    return Error{"cannot read this file: " + error.code().message(), {.file = path.string()}};
}

/// Several checks look at the start of each file, and in a batch of small files the system calls would add up.
Buffer<char> first_bytes(const platform::File& file, std::uint64_t size) {
    Buffer<char> bytes(std::min<std::uint64_t>(size, 4096));
    bytes.resize(file.read_at(0, std::as_writable_bytes(std::span{bytes})));
    return bytes;
}

Buffer<char> drain(const platform::File& pipe, const std::filesystem::path& path) {
    constexpr std::size_t step = 64UZ << 10;
    Buffer<char> bytes;
    for (std::size_t used = 0; used <= max_pipe_bytes;) {
        bytes.resize(std::min(used + step, max_pipe_bytes));
        std::byte beyond_limit{};
        const std::span<std::byte> room = std::as_writable_bytes(std::span{bytes}).subspan(used);
        const std::size_t got = pipe.read_next(room.empty() ? std::span{&beyond_limit, 1} : room);
        if (got == 0) {
            bytes.resize(used);
            return bytes;
        }
        used += got;
    }
    throw Error{fmt::format("a pipe or device is read up to {} MiB, and this one has more", max_pipe_bytes >> 20),
                {.file = path.string()},
                "save the data to a file first"};
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path) {
    try {
        platform::File file = platform::File::open_to_read(path);
        if (const auto size = file.size()) {
            Buffer<char> bytes = first_bytes(file, *size);
            contents_ = std::make_shared<Contents>(Contents{path, *size, std::move(file), std::move(bytes)});
        } else {
            Buffer<char> bytes = drain(file, path);
            contents_ = std::make_shared<Contents>(Contents{path, bytes.size(), std::nullopt, std::move(bytes)});
        }
    } catch (const std::system_error& error) {
        throw unreadable(path, error);
    }
}

InputFile::InputFile(const std::filesystem::path& path, std::string_view contents)
    : contents_(std::make_shared<Contents>(
          Contents{path, contents.size(), std::nullopt, Buffer<char>(contents.begin(), contents.end())})) {}

const std::filesystem::path& InputFile::path() const {
    return contents_->path;
}

std::uint64_t InputFile::size() const {
    return contents_->size - start_;
}

void InputFile::read(std::uint64_t offset, std::span<std::byte> into) const {
    const auto cut_off = [&](std::uint64_t end) {
        return Error{fmt::format("the file is cut off: it ends at byte {}", end), location()};
    };
    if (offset > size() || into.size() > size() - offset) throw cut_off(contents_->size);
    offset += start_;
    if (offset + into.size() <= contents_->memory.size()) {
        if (!into.empty()) std::memcpy(into.data(), contents_->memory.data() + offset, into.size());
        return;
    }
    try {
        while (!into.empty()) {
            const std::size_t got = contents_->file->read_at(offset, into);
            if (got == 0) throw cut_off(offset);
            offset += got;
            into = into.subspan(got);
        }
    } catch (const std::system_error& error) {
        throw unreadable(path(), error);
    }
}

std::string InputFile::head(std::size_t count) const {
    std::string text(std::min<std::uint64_t>(count, size()), '\0');
    read(0, std::as_writable_bytes(std::span{text}));
    return text;
}

Buffer<char> InputFile::read_all() const {
    Buffer<char> bytes(size());
    parallel_ranges(bytes.size(), 2 * platform::huge_page_size, [&](std::size_t first, std::size_t count) {
        read(first, std::as_writable_bytes(std::span{bytes}).subspan(first, count));
    });
    return bytes;
}

InputFile InputFile::skipping(std::uint64_t bytes) const {
    InputFile rest = *this;
    rest.start_ += bytes;
    return rest;
}

}  // namespace vbproc
