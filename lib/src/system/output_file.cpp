#include "system/output_file.h"

#include <algorithm>
#include <cstring>
#include <system_error>
#include <utility>

#include "system/append.h"
#include "vbproc/error.h"

namespace vbproc {
namespace {

constexpr std::size_t gathered_bytes = 64UZ << 10;
constexpr std::size_t compared_bytes = 256UZ << 10;

template <class Action>
void naming_failures(const std::filesystem::path& path, Action action) {
    try {
        action();
    } catch (const std::system_error& error) {
        throw Error{"cannot write this file: " + error.code().message(),
                    {.file = path.string()},
                    error.code() == std::errc::no_such_file_or_directory ? "create its folder first" : ""};
    }
}

/// A link such as /dev/stderr. Replacing the file behind it would cut off whoever else writes there.
bool leads_to_standard_stream(const platform::FileStatus& status) {
    return status.is_link && status.type == platform::FileStatus::Type::regular &&
           (status.identity == platform::status_of(Channel::out).identity ||
            status.identity == platform::status_of(Channel::err).identity);
}

}  // namespace

std::filesystem::path follow_links(std::filesystem::path path) {
    constexpr int most_links = 40;
    for (int links = 0; std::filesystem::is_symlink(path); ++links) {
        if (links == most_links) throw std::system_error(make_error_code(std::errc::too_many_symbolic_link_levels));
        path = path.parent_path() / std::filesystem::read_symlink(path);
    }
    return path;
}

OutputFile::OutputFile(std::filesystem::path path, const platform::FileStatus& status)
    : path_(std::move(path)), old_status_(status) {
    using Type = platform::FileStatus::Type;
    naming_failures(path_, [&] {
        if (status.type == Type::folder) throw std::system_error(make_error_code(std::errc::is_a_directory));
        if (status.type == Type::stream || leads_to_standard_stream(status)) {
            stream_ = platform::File::open_to_append(path_);
            return;
        }
        target_ = status.is_link ? follow_links(path_) : path_;
        if (status.type == Type::regular) {
            old_ = platform::File::open_to_read(target_);
        } else if (target_.has_parent_path() && platform::status_of(target_.parent_path()).type != Type::folder) {
            start_replacement();  // Fails with the cause now, and not after the work.
        }
    });
}

void OutputFile::write(std::span<const std::byte> bytes) {
    if (pending_.size() + bytes.size() > gathered_bytes) {
        put(pending_);
        pending_.clear();
    }
    if (bytes.size() > gathered_bytes) return put(bytes);
    append_items(pending_, bytes);
}

void OutputFile::finish() {
    put(pending_);
    pending_.clear();
    if (old_ && equal_bytes_ != old_status_.size) naming_failures(path_, [&] { start_replacement(); });
}

bool OutputFile::commit() {
    if (!is_open() && platform::create_whole(target_, pending_)) return true;
    finish();
    if (replacement_) naming_failures(path_, [&] { replacement_->rename_to(target_); });
    return !old_;
}

void OutputFile::put(std::span<const std::byte> bytes) {
    naming_failures(path_, [&] {
        if (!is_open()) start_replacement();
        while (old_ && !bytes.empty()) {
            const auto part = bytes.first(std::min(bytes.size(), compared_bytes));
            if (old_file_continues_with(part)) {
                equal_bytes_ += part.size();
                bytes = bytes.subspan(part.size());
            } else {
                start_replacement();
            }
        }
        if (replacement_) replacement_->file().write_all(bytes);
        if (stream_) stream_->write_all(bytes);
    });
}

bool OutputFile::old_file_continues_with(std::span<const std::byte> bytes) {
    old_bytes_.resize(bytes.size());
    return old_->read_at(equal_bytes_, old_bytes_) == bytes.size() &&
           std::memcmp(old_bytes_.data(), bytes.data(), bytes.size()) == 0;
}

void OutputFile::start_replacement() {
    replacement_.emplace(target_.parent_path());
    if (!old_) return;
    std::error_code unsupported;  // FAT and some network file systems have no permissions.
    std::filesystem::permissions(replacement_->path(), old_status_.permissions, unsupported);
    for (std::uint64_t copied = 0; copied < equal_bytes_;) {
        old_bytes_.resize(std::min<std::uint64_t>(compared_bytes, equal_bytes_ - copied));
        const std::size_t got = old_->read_at(copied, old_bytes_);
        if (got == 0) throw Error{"another program changed this file while it was written", {.file = path_.string()}};
        replacement_->file().write_all(std::span{old_bytes_}.first(got));
        copied += got;
    }
    old_.reset();
}

}  // namespace vbproc
