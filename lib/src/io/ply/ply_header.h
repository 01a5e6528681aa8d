#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "system/input_file.h"

namespace vbproc::ply {

enum class Encoding : std::uint8_t { ascii, little_endian, big_endian };
enum class Type : std::uint8_t { int8, uint8, int16, uint16, int32, uint32, float32, float64, int64, uint64 };

[[nodiscard]] constexpr bool is_real(Type type) {
    return type == Type::float32 || type == Type::float64;
}
[[nodiscard]] std::size_t size_of(Type type);

struct Property {
    std::string name;  ///< In lower case.
    Type type = Type::float32;
    std::optional<Type> count_type;  ///< Only a list has one.
};

/// A table of `count` rows.
struct Element {
    std::string name;  ///< In lower case.
    std::uint64_t count = 0;
    std::vector<Property> properties;
    std::uint64_t declared_at = 0;  ///< The byte offset of its count.
};

struct Header {
    Encoding encoding = Encoding::ascii;
    std::vector<Element> elements;
    std::uint64_t size = 0;  ///< Where the rows start.
};

/// Throws Error for a malformed header, or one that counts more rows than the file can hold.
[[nodiscard]] Header read_header(const InputFile& file);

/// Marks the element's count in the header.
[[nodiscard]] Location locate(const InputFile& file, const Element& element);

}  // namespace vbproc::ply
