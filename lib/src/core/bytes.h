#pragma once

#include <bit>
#include <cstring>
#include <type_traits>

namespace vbproc {

static_assert(std::endian::native == std::endian::little, "vertex buffers and dumps are used as they lie in memory");

/// Reads a little-endian value at any alignment.
template <class T>
[[nodiscard]] T load_as(const void* place) {
    static_assert(std::is_trivially_copyable_v<T>);
    T value;
    std::memcpy(&value, place, sizeof value);
    return value;
}

template <class T>
void store_as(void* place, const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    std::memcpy(place, &value, sizeof value);
}

}  // namespace vbproc
