#include "system/spool.h"

#include <cerrno>
#include <system_error>

#include "system/append.h"
#include "vbproc/error.h"

namespace vbproc {
namespace {

Error spool_failure() {
    return Error{"cannot use a temporary file: " + std::generic_category().message(errno)};
}

}  // namespace

Spool::Spool(std::uint64_t expected_bytes) {
    if (expected_bytes <= most_in_memory) {
        memory_.reserve(expected_bytes);
        return;
    }
    file_.reset(std::tmpfile());
    if (!file_) throw spool_failure();
}

void Spool::write(std::span<const std::byte> bytes) {
    if (bytes.empty()) return;
    if (file_) {
        if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) throw spool_failure();
        return;
    }
    append_items(memory_, bytes);
}

void Spool::play_into(Sink& out) {
    if (!file_) return out.write(memory_);
    if (std::fseek(file_.get(), 0, SEEK_SET) != 0) throw spool_failure();
    memory_.resize(256UZ << 10);
    while (const std::size_t got = std::fread(memory_.data(), 1, memory_.size(), file_.get())) {
        out.write(std::span{memory_}.first(got));
    }
    if (std::ferror(file_.get()) != 0) throw spool_failure();
}

}  // namespace vbproc
