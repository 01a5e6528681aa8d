#include "vbproc/buffer.h"

#include "system/platform.h"
#include "vbproc/heap.h"

namespace vbproc {

void* allocate_bulk(std::size_t bytes) {
    if (bytes < platform::huge_page_size) return ::operator new(bytes);
    void* memory = ::operator new (bytes, std::align_val_t{platform::huge_page_size});
    platform::prefer_huge_pages(memory, bytes);
    return memory;
}

void free_bulk(void* memory, std::size_t bytes) noexcept {
    if (bytes < platform::huge_page_size) {
        ::operator delete(memory);
    } else {
        ::operator delete (memory, std::align_val_t{platform::huge_page_size});
    }
}

void keep_freed_memory() noexcept {
    platform::keep_freed_memory(std::size_t{32} << 20);
}

}  // namespace vbproc
