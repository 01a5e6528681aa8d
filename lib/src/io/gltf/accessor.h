#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "io/gltf/document.h"

namespace vbproc::gltf {

/// An accessor's values, known to lie inside their buffer, with any sparse ones in place.
class Accessor {
public:
    /// `role`, such as "POSITION", needs from `least` to `most` components. Throws Error.
    Accessor(const Document& document, std::size_t index, std::string_view role, std::uint32_t least,
             std::uint32_t most, ExpansionLimit& limit);

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] Error error(std::string_view complaint) const;

    /// Normalised if the accessor says so.
    [[nodiscard]] float value(std::size_t item, std::size_t component) const;
    /// Always normalised: colours and weights mean nothing else, and some exporters forget to say so.
    [[nodiscard]] float fraction(std::size_t item, std::size_t component) const;

    /// Floats are used where they lie.
    [[nodiscard]] Column float_column(DeclUsage usage, std::uint32_t usage_index = 0) const;
    [[nodiscard]] Column color_column() const;
    /// Throws Error unless they are unsigned integers below `vertex_count`.
    [[nodiscard]] Buffer<std::uint32_t> indices(std::size_t vertex_count) const;

private:
    /// Items of one size, a stride apart.
    struct Items {
        SharedBytes bytes;
        std::uint32_t stride = 0;

        [[nodiscard]] const std::byte* at(std::size_t item) const { return bytes.get() + item * stride; }
    };

    [[nodiscard]] Items items_in_view(int view_index, std::uint64_t offset, std::size_t count,
                                      std::uint32_t item_size) const;
    [[nodiscard]] Items with_sparse_values(const tinygltf::Accessor& accessor, std::uint32_t item_size) const;
    [[nodiscard]] std::uint32_t component_size(int type) const;
    [[nodiscard]] Buffer<std::uint32_t> read_indices(const Items& items, int type, std::size_t count,
                                                     std::size_t bound) const;
    template <class T>
    [[nodiscard]] Buffer<T> allocate(std::size_t count) const;

    const Document& document_;
    std::size_t index_;
    ExpansionLimit& limit_;
    std::size_t count_;
    int type_;
    std::uint32_t components_;
    bool normalized_;
    Items items_;
};

}  // namespace vbproc::gltf
