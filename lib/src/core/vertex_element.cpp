#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "core/bytes.h"
#include "core/words.h"
#include "vbproc/color.h"
#include "vbproc/vertex_layout.h"

namespace vbproc {
namespace {

struct TypeTraits {
    std::string_view name;
    std::uint32_t bytes;
    std::uint32_t components;
};

constexpr std::array<TypeTraits, decl_type_count> type_traits{{
    {"FLOAT1", 4, 1},
    {"FLOAT2", 8, 2},
    {"FLOAT3", 12, 3},
    {"FLOAT4", 16, 4},
    {"D3DCOLOR", 4, 4},
    {"UBYTE4", 4, 4},
    {"SHORT2", 4, 2},
    {"SHORT4", 8, 4},
    {"UBYTE4N", 4, 4},
    {"SHORT2N", 4, 2},
    {"SHORT4N", 8, 4},
    {"USHORT2N", 4, 2},
    {"USHORT4N", 8, 4},
    {"UDEC3", 4, 3},
    {"DEC3N", 4, 3},
    {"FLOAT16_2", 4, 2},
    {"FLOAT16_4", 8, 4},
}};
static_assert(static_cast<std::size_t>(DeclType::float16_4) + 1 == decl_type_count);

constexpr std::array<std::string_view, decl_usage_count> usage_names{
    "POSITION", "BLENDWEIGHT", "BLENDINDICES", "NORMAL", "PSIZE", "TEXCOORD", "TANGENT",
    "BINORMAL", "TESSFACTOR",  "POSITIONT",    "COLOR",  "FOG",   "DEPTH",    "SAMPLE"};
static_assert(static_cast<std::size_t>(DeclUsage::sample) + 1 == decl_usage_count);

float from_half(std::uint16_t half) {
    const std::uint32_t sign = (half & 0x8000U) << 16;
    const std::uint32_t magnitude = (half & 0x7fffU) << 13;
    if ((half & 0x7c00) == 0x7c00) return std::bit_cast<float>(sign | 0x7f800000 | magnitude);
    if ((half & 0x7c00) != 0) return std::bit_cast<float>(sign | (magnitude + (112U << 23)));
    return std::bit_cast<float>(sign | std::bit_cast<std::uint32_t>(static_cast<float>(half & 0x3ff) * 0x1p-24F));
}

template <class Integer>
float integer_at(const std::byte* data, std::uint32_t index) {
    return static_cast<float>(load_as<Integer>(data + index * sizeof(Integer)));
}

float read_component(DeclType type, const std::byte* data, std::uint32_t index) {
    const auto ten_bits = [&] { return static_cast<std::int32_t>(load_as<std::uint32_t>(data) >> 10 * index & 0x3ff); };
    switch (type) {
        case DeclType::d3dcolor:
            return unpack_color(load_as<PackedColor>(data))[index];
        case DeclType::ubyte4:
            return integer_at<std::uint8_t>(data, index);
        case DeclType::ubyte4n:
            return integer_at<std::uint8_t>(data, index) / 255;
        case DeclType::short2:
        case DeclType::short4:
            return integer_at<std::int16_t>(data, index);
        case DeclType::short2n:
        case DeclType::short4n:
            return std::max(integer_at<std::int16_t>(data, index) / 32767, -1.0F);
        case DeclType::ushort2n:
        case DeclType::ushort4n:
            return integer_at<std::uint16_t>(data, index) / 65535;
        case DeclType::udec3:
            return static_cast<float>(ten_bits());
        case DeclType::dec3n:
            return std::max(static_cast<float>((ten_bits() ^ 0x200) - 0x200) / 511, -1.0F);
        case DeclType::float16_2:
        case DeclType::float16_4:
            return from_half(load_as<std::uint16_t>(data + 2 * index));
        default:
            return load_as<float>(data + 4 * index);
    }
}

}  // namespace

std::string_view to_string(DeclType type) {
    return type_traits.at(std::to_underlying(type)).name;
}

std::string_view to_string(DeclUsage usage) {
    return usage_names.at(std::to_underlying(usage));
}

std::uint32_t byte_size(DeclType type) {
    return type_traits.at(std::to_underlying(type)).bytes;
}

std::uint32_t component_count(DeclType type) {
    return type_traits.at(std::to_underlying(type)).components;
}

std::string element_name(const VertexElement& element) {
    if (element.usage == DeclUsage::color && element.usage_index < 2) {
        return element.usage_index == 0 ? "diffuse" : "specular";
    }
    std::string name = to_lower(to_string(element.usage));
    if (element.usage == DeclUsage::positiont && element.usage_index == 0) name = "position";
    if (element.usage == DeclUsage::blendweight) name = "blend_weights";
    if (element.usage == DeclUsage::blendindices) name = "blend_indices";
    if (element.usage == DeclUsage::texcoord || element.usage_index != 0) name += std::to_string(element.usage_index);
    return name;
}

Vec4 read_element(const VertexElement& element, const std::byte* vertex) {
    Vec4 value{0, 0, 0, 1};
    for (std::uint32_t i = 0; i < component_count(element.type); ++i) {
        value[i] = read_component(element.type, vertex + element.offset, i);
    }
    return value;
}

}  // namespace vbproc
