#include "io/dump/vertex_fields.h"

#include <algorithm>
#include <charconv>

#include "core/fvf_order.h"

namespace vbproc {
namespace {

std::vector<Field> fields_of(const VertexElement& element) {
    const std::uint32_t bytes = byte_size(element.type);
    const auto slices = [&](FieldKind kind, std::uint32_t bits) {
        std::vector<Field> fields;
        for (std::uint32_t bit = 0; bit < 8 * bytes; bit += bits) {
            fields.push_back({kind, element.offset + bit / 32 * 4, bit % 32, std::min(bits, 32 - bit % 32)});
        }
        return fields;
    };
    // Blend index k is byte k of its DWORD, whatever the declared type.
    if (element.usage == DeclUsage::blendindices && bytes == 4) return slices(FieldKind::whole, 8);
    switch (element.type) {
        case DeclType::d3dcolor:
            return slices(FieldKind::color, 32);
        case DeclType::ubyte4:
        case DeclType::ubyte4n:
            return slices(FieldKind::whole, 8);
        case DeclType::short2:
        case DeclType::short4:
        case DeclType::short2n:
        case DeclType::short4n:
            return slices(FieldKind::signed_whole, 16);
        case DeclType::ushort2n:
        case DeclType::ushort4n:
            return slices(FieldKind::whole, 16);
        case DeclType::udec3:
            return slices(FieldKind::whole, 10);
        case DeclType::dec3n:
            return slices(FieldKind::signed_whole, 10);
        case DeclType::float16_2:
        case DeclType::float16_4:
            return slices(FieldKind::half, 16);
        default:
            return slices(FieldKind::real, 32);
    }
}

void add_padding_groups(const VertexLayout& layout, std::vector<FieldGroup>& groups) {
    std::vector<VertexElement> by_offset = layout.elements;
    std::ranges::sort(by_offset, {}, &VertexElement::offset);
    std::uint32_t covered = 0;
    const auto pad_to = [&](std::uint32_t offset) {
        if (offset <= covered) return;
        groups.push_back({.name = "padding" + std::to_string(groups.size() - layout.elements.size()),
                          .fields = {{FieldKind::padding, covered, 0, 0, offset - covered}}});
    };
    for (const VertexElement& element : by_offset) {
        pad_to(element.offset);
        covered = std::max(covered, element.offset + byte_size(element.type));
    }
    pad_to(layout.stride);
}

DeclType implied_type(const VertexElement& element) {
    const std::uint32_t components = component_count(element.type);
    switch (element.usage) {
        case DeclUsage::position:
            return components == 4 ? DeclType::float4 : DeclType::float3;
        case DeclUsage::positiont:
            return DeclType::float4;
        case DeclUsage::normal:
            return DeclType::float3;
        case DeclUsage::psize:
            return DeclType::float1;
        case DeclUsage::blendindices:
            return DeclType::ubyte4;
        case DeclUsage::color:
            return DeclType::d3dcolor;
        default:
            return float_type(components);
    }
}

}  // namespace

std::vector<FieldGroup> field_groups(const VertexLayout& layout) {
    std::vector<FieldGroup> groups;
    for (const VertexElement& element : layout.elements) {
        FieldGroup& group = groups.emplace_back(FieldGroup{element_name(element), element, fields_of(element)});
        if (group.name == "position" && &element != layout.position()) group.name += '0';
        const bool size_varies = element.usage == DeclUsage::texcoord || element.usage == DeclUsage::blendweight;
        group.is_list = group.fields.size() > 1 || (size_varies && element.type != DeclType::d3dcolor);
    }
    add_padding_groups(layout, groups);
    return groups;
}

std::vector<VertexElement> elements_numbered_like(std::string_view name) {
    name.remove_prefix(std::min(name.find_first_of("0123456789"), name.size()));
    std::uint8_t number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    std::vector<VertexElement> elements{{0, DeclType::float4, DeclUsage::color, 1}};
    for (std::size_t usage = 0; usage < decl_usage_count; ++usage) {
        elements.push_back({0, DeclType::float4, static_cast<DeclUsage>(usage), 0});
        if (number != 0) elements.push_back({0, DeclType::float4, static_cast<DeclUsage>(usage), number});
    }
    return elements;
}

VertexLayout implied_layout(std::vector<VertexElement> elements) {
    std::ranges::sort(elements, {}, fvf_rank);
    VertexLayout layout;
    for (const VertexElement& element : elements) {
        layout.append(implied_type(element), element.usage, element.usage_index);
    }
    return layout;
}

}  // namespace vbproc
