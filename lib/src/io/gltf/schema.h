// The properties of glTF 2.0 that a mesh is made from, and what each must hold.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace vbproc::gltf {

enum class ValueKind : std::uint8_t {
    object,
    text,
    flag,
    number,
    count,  ///< A whole number from 0.
    index,  ///< Into one of the top-level lists.
};

struct Property {
    static constexpr std::size_t single = 0;
    static constexpr std::size_t any_length = ~0UZ;

    std::string_view name;  ///< "*" stands for every other name.
    ValueKind kind = ValueKind::text;
    std::size_t length = single;        ///< Otherwise it is a list of so many such values.
    std::string_view list;              ///< What an index counts.
    std::span<const Property> members;  ///< Of an object.
    bool required = false;
    std::string_view passed_as;  ///< The name that tinygltf is given, if it is another.
};

[[nodiscard]] const Property& document_schema();

}  // namespace vbproc::gltf
