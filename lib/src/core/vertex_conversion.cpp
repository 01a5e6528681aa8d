#include <cstring>

#include "core/bytes.h"
#include "core/strided_copy.h"
#include "vbproc/color.h"
#include "vbproc/vertex_layout.h"

namespace vbproc {

VertexLayout plain_layout(const VertexLayout& layout) {
    VertexLayout plain;
    const auto keep = [&](DeclUsage usage, std::uint32_t index, std::optional<DeclType> type = std::nullopt) {
        if (const VertexElement* element = layout.find(usage, index)) {
            plain.append(type.value_or(float_type(component_count(element->type))), usage, index);
        }
    };
    if (layout.pretransformed()) {
        keep(DeclUsage::positiont, 0, DeclType::float4);
    } else {
        keep(DeclUsage::position, 0, DeclType::float3);
        keep(DeclUsage::blendweight, 0);
        keep(DeclUsage::blendindices, 0, DeclType::ubyte4);
        keep(DeclUsage::normal, 0, DeclType::float3);
    }
    keep(DeclUsage::psize, 0, DeclType::float1);
    keep(DeclUsage::color, 0, DeclType::d3dcolor);
    keep(DeclUsage::color, 1, DeclType::d3dcolor);
    for (std::uint32_t set = 0; set < max_texcoord_sets; ++set) keep(DeclUsage::texcoord, set);
    if (!layout.pretransformed()) {
        keep(DeclUsage::position, 1, DeclType::float3);
        keep(DeclUsage::normal, 1, DeclType::float3);
    }
    return plain;
}

void convert_vertices(const VertexLayout& from, std::span<const std::byte> source, const VertexLayout& to,
                      std::span<std::byte> dest, std::size_t count) {
    if (count == 0) return;
    for (const VertexElement& target : to.elements) {
        const VertexElement* origin = from.find(target.usage, target.usage_index);
        const std::size_t bytes = byte_size(target.type);
        std::byte* out = dest.data() + target.offset;
        // Blend index k is byte k of its DWORD, whatever the declared type.
        if (!origin || origin->type == target.type || target.usage == DeclUsage::blendindices) {
            static constexpr std::array<std::byte, 16> zeros{};
            copy_strided(bytes, origin ? source.data() + origin->offset : zeros.data(), origin ? from.stride : 0, out,
                         to.stride, count);
            continue;
        }
        for (std::size_t i = 0; i < count; ++i, out += to.stride) {
            const Vec4 value = read_element(*origin, source.data() + i * from.stride);
            if (target.type == DeclType::d3dcolor) {
                store_as(out, pack_color(value));
            } else {
                std::memcpy(out, value.data(), bytes);
            }
        }
    }
}

}  // namespace vbproc
