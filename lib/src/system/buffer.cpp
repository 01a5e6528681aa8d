#include "vbproc/buffer.h"

#include "system/platform.h"

namespace vbproc {

void* allocate_bulk(std::size_t bytes) {
    if (bytes < platform::huge_page_size) return ::operator new(bytes);
    void* memory = ::operator new(bytes, std::align_val_t{platform::huge_page_size});
    platform::prefer_huge_pages(memory, bytes);
    return memory;
}

void free_bulk(void* memory, std::size_t bytes) noexcept {
    if (bytes < platform::huge_page_size) {
        ::operator delete(memory);
    } else {
        ::operator delete(memory, std::align_val_t{platform::huge_page_size});
    }
}

}  // namespace vbproc
