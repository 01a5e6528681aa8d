#include "io/gltf/accessor.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

#include "core/bytes.h"
#include "core/words.h"

namespace vbproc::gltf {
namespace {

/// Calls `visit` with a zero of the C++ type; of float for a type that glTF does not have.
template <class Visit>
auto with_component_type(int type, Visit visit) {
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return visit(std::int8_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return visit(std::uint8_t{});
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return visit(std::int16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return visit(std::uint16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return visit(std::uint32_t{});
        default:
            return visit(float{});
    }
}

float read_component(int type, const std::byte* item, std::size_t component, bool normalized) {
    return with_component_type(type, [&]<class T>(T) {
        const auto value = static_cast<float>(load_as<T>(item + component * sizeof(T)));
        if (std::is_floating_point_v<T> || !normalized) return value;
        return std::max(value / static_cast<float>(std::numeric_limits<T>::max()), -1.0F);
    });
}

}  // namespace

template <class T>
Buffer<T> Accessor::allocate(std::size_t count) const {
    limit_.spend(static_cast<double>(count) * sizeof(T), "the accessors");
    return Buffer<T>(count);
}

Accessor::Accessor(const Document& document, std::size_t index, std::string_view role, std::uint32_t least,
                   std::uint32_t most, ExpansionLimit& limit)
    : document_(document), index_(index), limit_(limit) {
    const tinygltf::Accessor& accessor = document.model.accessors[index];
    count_ = accessor.count;
    type_ = accessor.componentType;
    components_ = tinygltf::GetNumComponentsInType(accessor.type);
    normalized_ = accessor.normalized;
    if (components_ < least || components_ > most || accessor.type == TINYGLTF_TYPE_MAT2) {
        throw error(fmt::format("has the wrong type for {}, which needs {}{}", role,
                                least < most ? fmt::format("{} or ", least) : "", counted(most, "component")));
    }
    const std::uint32_t item_size = components_ * component_size(type_);
    if (accessor.bufferView >= 0) {
        items_ = items_in_view(accessor.bufferView, accessor.byteOffset, count_, item_size);
    }
    if (accessor.bufferView < 0 || accessor.sparse.isSparse) items_ = with_sparse_values(accessor, item_size);
}

Error Accessor::error(std::string_view complaint) const {
    return document_.outline.error_in("accessors", index_, complaint);
}

std::uint32_t Accessor::component_size(int type) const {
    const auto is_integer = []<class T>(T) { return std::is_integral_v<T>; };
    if (type != TINYGLTF_COMPONENT_TYPE_FLOAT && !with_component_type(type, is_integer)) {
        throw error(fmt::format("has componentType {}, which glTF does not have", type));
    }
    return tinygltf::GetComponentSizeInBytes(type);
}

Accessor::Items Accessor::items_in_view(int view_index, std::uint64_t offset, std::size_t count,
                                        std::uint32_t item_size) const {
    const tinygltf::BufferView& view = document_.model.bufferViews[view_index];
    const ByteRange& buffer = document_.buffers[view.buffer];
    if (buffer.size < document_.outline.buffers[view.buffer].size) {
        throw document_.outline.error_in("buffers", view.buffer, "has no 'uri', and no BIN chunk holds it");
    }
    if (std::uint64_t{view.byteOffset} + view.byteLength > buffer.size) {
        throw document_.outline.error_in("bufferViews", view_index,
                                         fmt::format("runs past its buffer's {}", counted(buffer.size, "byte")));
    }
    const auto stride = view.byteStride == 0 ? item_size : static_cast<std::uint32_t>(view.byteStride);
    if (stride < item_size) {
        throw error(fmt::format("has items of {} bytes, but bufferViews[{}] has a byteStride of {}", item_size,
                                view_index, stride));
    }
    const std::uint64_t end = count == 0 ? offset : offset + std::uint64_t{stride} * (count - 1) + item_size;
    if (end > view.byteLength) {
        throw error(fmt::format("needs {} bytes for a count of {}, but bufferViews[{}] has {}", end, count, view_index,
                                view.byteLength));
    }
    return {buffer.part(view.byteOffset + offset, end - offset).bytes, stride};
}

Accessor::Items Accessor::with_sparse_values(const tinygltf::Accessor& accessor, std::uint32_t item_size) const {
    Buffer<std::byte> bytes = allocate<std::byte>(count_ * item_size);
    if (accessor.bufferView < 0) {
        std::ranges::fill(bytes, std::byte{0});
    } else {
        for (std::size_t i = 0; i < count_; ++i) std::memcpy(&bytes[i * item_size], items_.at(i), item_size);
    }
    if (const auto& sparse = accessor.sparse; sparse.isSparse) {
        // tinygltf keeps these DWORDs in ints.
        const auto dword = [](auto number) { return static_cast<std::uint32_t>(number); };
        const std::size_t count = dword(sparse.count);
        const int index_type = sparse.indices.componentType;
        const Items places = items_in_view(sparse.indices.bufferView, dword(sparse.indices.byteOffset), count,
                                           component_size(index_type));
        const Items values = items_in_view(sparse.values.bufferView, dword(sparse.values.byteOffset), count, item_size);
        const Buffer<std::uint32_t> targets = read_indices(places, index_type, count, count_);
        for (std::size_t i = 0; i < count; ++i) {
            std::memcpy(&bytes[std::size_t{targets[i]} * item_size], values.at(i), item_size);
        }
    }
    return {share_bytes(std::move(bytes)), item_size};
}

Buffer<std::uint32_t> Accessor::read_indices(const Items& items, int type, std::size_t count, std::size_t bound) const {
    Buffer<std::uint32_t> indices = allocate<std::uint32_t>(count);
    std::uint32_t largest = 0;
    with_component_type(type, [&]<class T>(T) {
        if constexpr (std::is_unsigned_v<T>) {
            const std::byte* item = items.at(0);
            const std::size_t stride = items.stride;
            std::uint32_t most = 0;
            for (std::size_t i = 0; i < count; ++i) most = std::max(most, indices[i] = load_as<T>(item + i * stride));
            largest = most;
        } else {
            throw error("holds indices, which must be unsigned integers");
        }
    });
    if (count > 0 && largest >= bound) {
        throw error(fmt::format("has the index {}, which is out of range for a count of {}", largest, bound));
    }
    return indices;
}

float Accessor::value(std::size_t item, std::size_t component) const {
    return read_component(type_, items_.at(item), component, normalized_);
}

float Accessor::fraction(std::size_t item, std::size_t component) const {
    return read_component(type_, items_.at(item), component, true);
}

Column Accessor::float_column(DeclUsage usage, std::uint32_t usage_index) const {
    Column column = packed_column(float_type(components_), usage, usage_index, items_.bytes);
    if (type_ == TINYGLTF_COMPONENT_TYPE_FLOAT) {
        column.stride = items_.stride;
        return column;
    }
    Buffer<float> floats = allocate<float>(count_ * components_);
    for (std::size_t i = 0; i < count_; ++i) {
        for (std::size_t k = 0; k < components_; ++k) floats[i * components_ + k] = value(i, k);
    }
    column.bytes = share_bytes(std::move(floats));
    return column;
}

Column Accessor::color_column() const {
    Buffer<PackedColor> colors = allocate<PackedColor>(count_);
    for (std::size_t i = 0; i < count_; ++i) {
        colors[i] = pack_color({fraction(i, 0), fraction(i, 1), fraction(i, 2), components_ == 4 ? fraction(i, 3) : 1});
    }
    return packed_column(DeclType::d3dcolor, DeclUsage::color, 0, share_bytes(std::move(colors)));
}

Buffer<std::uint32_t> Accessor::indices(std::size_t vertex_count) const {
    return read_indices(items_, type_, count_, vertex_count);
}

}  // namespace vbproc::gltf
