// Arrays that grow as a file is read in batches. Doubling would copy them and touch twice the pages, so they
// reserve what the batches to come will need at the present rate. Pages that stay unused cost nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>

#include "vbproc/buffer.h"

namespace vbproc {

/// Adds `count` uninitialised items, and returns the first.
template <class T>
T* grow_by(Buffer<T>& buffer, std::size_t count, std::size_t batches_to_come) {
    const std::size_t size = buffer.size();
    if (size + count > buffer.capacity()) {
        buffer.reserve(size + std::max(size, count + count * batches_to_come * 9 / 8));
    }
    buffer.resize(size + count);
    return buffer.data() + size;
}

template <class T>
void append_batch(Buffer<T>& buffer, const Buffer<T>& batch, std::size_t batches_to_come) {
    if (!batch.empty())
        std::memcpy(grow_by(buffer, batch.size(), batches_to_come), batch.data(), batch.size() * sizeof(T));
}

}  // namespace vbproc
