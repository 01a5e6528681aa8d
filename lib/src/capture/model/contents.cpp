#include "capture/model/contents.h"

#include <algorithm>
#include <cstring>
#include <iterator>

namespace vbproc::capture {
namespace {

constexpr std::int64_t page_bytes = 32 << 10;

Range first_page_of(Range range) {
    return {range.begin, std::min(range.end, (range.begin / page_bytes + 1) * page_bytes)};
}

/// Calls `visit` for each piece of `window` that is in `set` and lies in one page.
template <class Visit>
void for_each_page_of(const RangeSet& set, Range window, Visit visit) {
    for (Range part; !(part = set.first_part(window)).empty();) {
        const Range piece = first_page_of(part);
        visit(piece);
        window.begin = piece.end;
    }
}

}  // namespace

void Contents::write(std::int64_t offset, std::span<const std::byte> bytes) {
    suggest(offset, bytes);
    defined_.add({offset, offset + std::ssize(bytes)});
    known_.add({offset, offset + std::ssize(bytes)});
}

void Contents::write_unrecorded(Range range) {
    defined_.add(range);
    forget(range);
}

void Contents::suggest(std::int64_t offset, std::span<const std::byte> bytes) {
    for (Range rest{offset, offset + std::ssize(bytes)}; !rest.empty();) {
        const Range piece = first_page_of(rest);
        std::vector<std::byte>& page = pages_[piece.begin / page_bytes];
        const std::int64_t start = piece.begin % page_bytes;
        if (std::ssize(page) < start + piece.size()) page.resize(start + piece.size());
        std::memcpy(page.data() + start, bytes.data() + (piece.begin - offset), piece.size());
        rest.begin = piece.end;
    }
}

void Contents::discard() {
    defined_.clear();
    known_.clear();
}

void Contents::read(std::int64_t offset, std::span<std::byte> into) const {
    std::ranges::fill(into, std::byte{0});
    for_each_page_of(defined_, {offset, offset + std::ssize(into)}, [&](Range piece) {
        const std::span<const std::byte> bytes = stored(piece);
        std::ranges::copy(bytes, into.begin() + (piece.begin - offset));
    });
}

Range Contents::changes(std::int64_t offset, std::span<const std::byte> bytes) const {
    Range changed;
    for_each_page_of(known_, {offset, offset + std::ssize(bytes)}, [&](Range piece) {
        const std::span<const std::byte> before = stored(piece);
        const std::span<const std::byte> after = bytes.subspan(piece.begin - offset, before.size());
        if (std::memcmp(before.data(), after.data(), before.size()) == 0) return;
        const auto same_head = std::mismatch(before.begin(), before.end(), after.begin()).first - before.begin();
        const auto same_tail = std::mismatch(before.rbegin(), before.rend(), after.rbegin()).first - before.rbegin();
        changed = changed.joined({piece.begin + same_head, piece.end - same_tail});
    });
    return changed;
}

std::span<const std::byte> Contents::stored(Range range) const {
    const auto page = pages_.find(range.begin / page_bytes);
    if (page == pages_.end()) return {};
    const std::int64_t start = range.begin % page_bytes;
    const Range part = Range{start, start + range.size()}.within({0, std::ssize(page->second)});
    if (part.empty()) return {};
    return std::span{page->second}.subspan(part.begin, part.size());
}

}  // namespace vbproc::capture
