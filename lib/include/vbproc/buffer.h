#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace vbproc {

/// Memory for bulk data, on huge pages where the block is large enough. Throws std::bad_alloc.
[[nodiscard]] void* allocate_bulk(std::size_t bytes);
void free_bulk(void* memory, std::size_t bytes) noexcept;

/// Page faults and zeroing cost more than processing a vertex, so this allocator avoids both.
template <class T>
struct BulkAllocator {
    using value_type = T;

    BulkAllocator() = default;
    template <class U>
    BulkAllocator(const BulkAllocator<U>&) noexcept {}

    [[nodiscard]] T* allocate(std::size_t count) { return static_cast<T*>(allocate_bulk(count * sizeof(T))); }
    void deallocate(T* memory, std::size_t count) noexcept { free_bulk(static_cast<void*>(memory), count * sizeof(T)); }
    template <class U>
    void construct(U* place) noexcept {
        ::new (static_cast<void*>(place)) U;
    }

    bool operator==(const BulkAllocator&) const = default;
};

/// A std::vector whose `resize(n)` leaves new items uninitialised. `resize(n, value)` fills them.
template <class T>
using Buffer = std::vector<T, BulkAllocator<T>>;

}  // namespace vbproc
