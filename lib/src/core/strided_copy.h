#pragma once

#include <cstddef>
#include <cstring>

namespace vbproc {

/// One element of each of `count` vertices. A stride of 0 repeats one value.
template <std::size_t Bytes>
void copy_strided(const void* from, std::size_t from_stride, std::byte* to, std::size_t to_stride, std::size_t count) {
    const auto* in = static_cast<const std::byte*>(from);
    std::size_t done = 0;
    for (; done + 4 <= count; done += 4, in += 4 * from_stride, to += 4 * to_stride) {
        std::memcpy(to, in, Bytes);
        std::memcpy(to + to_stride, in + from_stride, Bytes);
        std::memcpy(to + 2 * to_stride, in + 2 * from_stride, Bytes);
        std::memcpy(to + 3 * to_stride, in + 3 * from_stride, Bytes);
    }
    for (std::size_t i = 0; done + i < count; ++i) std::memcpy(to + i * to_stride, in + i * from_stride, Bytes);
}

/// The same for 4, 8, 12 or 16 bytes.
inline void copy_strided(std::size_t bytes, const void* from, std::size_t from_stride, std::byte* to,
                         std::size_t to_stride, std::size_t count) {
    switch (bytes) {
        case 4:
            return copy_strided<4>(from, from_stride, to, to_stride, count);
        case 8:
            return copy_strided<8>(from, from_stride, to, to_stride, count);
        case 12:
            return copy_strided<12>(from, from_stride, to, to_stride, count);
        default:
            return copy_strided<16>(from, from_stride, to, to_stride, count);
    }
}

}  // namespace vbproc
