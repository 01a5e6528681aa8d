#pragma once

#include <cstring>
#include <span>

#include "vbproc/buffer.h"

namespace vbproc {

/// As `insert` at the end, which goes item by item with an allocator that is not the standard one.
template <class T>
void append_items(Buffer<T>& buffer, std::span<const T> more) {
    if (more.empty()) return;
    buffer.resize(buffer.size() + more.size());
    std::memcpy(&buffer[buffer.size() - more.size()], more.data(), more.size_bytes());
}

}  // namespace vbproc
