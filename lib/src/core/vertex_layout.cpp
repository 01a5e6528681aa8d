#include "vbproc/vertex_layout.h"

#include <fmt/core.h>

#include <algorithm>

namespace vbproc {
namespace {

std::string describe_element(const VertexElement& element) {
    return fmt::format("{} {} as {} at offset {}", to_string(element.usage), element.usage_index,
                       to_string(element.type), element.offset);
}

std::uint32_t position_bits_like(const VertexLayout& layout) {
    if (layout.pretransformed()) return Fvf::xyzrhw;
    const VertexElement* position = layout.position();
    if (!position) return 0;
    if (position->type == DeclType::float4) return Fvf::xyzw;

    const VertexElement* weights = layout.find(DeclUsage::blendweight);
    const VertexElement* indices = layout.find(DeclUsage::blendindices);
    const std::uint32_t weight_betas = weights ? byte_size(weights->type) / 4 : 0;
    if (!indices) return Fvf::xyzb(weight_betas);
    const std::uint32_t bits = Fvf::xyzb(weight_betas + 1);
    if (indices->type == DeclType::float1 && weight_betas == 4) return bits;
    const bool color =
        indices->type == DeclType::d3dcolor || (weights != nullptr && weights->type == DeclType::d3dcolor);
    return bits | (color ? Fvf::lastbeta_d3dcolor : Fvf::lastbeta_ubyte4);
}

/// The only code that could have this declaration.
Fvf fvf_like(const VertexLayout& layout) {
    Fvf fvf{position_bits_like(layout)};
    if (layout.find(DeclUsage::normal) && !layout.pretransformed()) fvf = fvf.with(Fvf::normal);
    if (layout.find(DeclUsage::psize)) fvf = fvf.with(Fvf::psize);
    if (layout.find(DeclUsage::color, 0)) fvf = fvf.with(Fvf::diffuse);
    if (layout.find(DeclUsage::color, 1)) fvf = fvf.with(Fvf::specular);
    for (std::uint32_t set = 0; set < max_texcoord_sets && layout.find(DeclUsage::texcoord, set); ++set) {
        fvf = fvf.with_texcoord_set(component_count(layout.find(DeclUsage::texcoord, set)->type));
    }
    return fvf;
}

}  // namespace

VertexLayout::VertexLayout(Fvf fvf) {
    if (fvf.position() == Fvf::xyzw) {
        append(DeclType::float4, DeclUsage::position);
    } else if ((fvf.position() & 0xe) == Fvf::xyzrhw) {
        append(DeclType::float4, DeclUsage::positiont);
    } else if ((fvf.position() & 0xe) != 0) {
        append(DeclType::float3, DeclUsage::position);
    }

    const std::uint32_t betas = fvf.beta_count();
    if (betas == 2 && fvf.has(Fvf::lastbeta_d3dcolor)) {
        append(DeclType::d3dcolor, DeclUsage::blendweight);
        append(DeclType::ubyte4, DeclUsage::blendindices);
    } else if (betas == 5 || (betas > 0 && fvf.has(Fvf::lastbeta_ubyte4 | Fvf::lastbeta_d3dcolor))) {
        if (betas > 1) append(float_type(betas - 1), DeclUsage::blendweight);
        const DeclType unless_ubyte4 = fvf.has(Fvf::lastbeta_d3dcolor) ? DeclType::d3dcolor : DeclType::float1;
        append(fvf.has(Fvf::lastbeta_ubyte4) ? DeclType::ubyte4 : unless_ubyte4, DeclUsage::blendindices);
    } else if (betas > 0) {
        append(float_type(betas), DeclUsage::blendweight);
    }

    if (fvf.has(Fvf::normal)) append(DeclType::float3, DeclUsage::normal);
    if (fvf.has(Fvf::psize)) append(DeclType::float1, DeclUsage::psize);
    if (fvf.has(Fvf::diffuse)) append(DeclType::d3dcolor, DeclUsage::color, 0);
    if (fvf.has(Fvf::specular)) append(DeclType::d3dcolor, DeclUsage::color, 1);
    for (std::uint32_t set = 0; set < std::min(fvf.texcoord_count(), max_texcoord_sets); ++set) {
        append(float_type(fvf.texcoord_size(set)), DeclUsage::texcoord, set);
    }
}

std::uint32_t VertexLayout::append(DeclType type, DeclUsage usage, std::uint32_t usage_index) {
    elements.push_back({stride, type, usage, static_cast<std::uint8_t>(usage_index)});
    stride += byte_size(type);
    return elements.back().offset;
}

const VertexElement* VertexLayout::find(DeclUsage usage, std::uint32_t usage_index) const {
    const auto found = std::ranges::find_if(elements, [&](const VertexElement& element) {
        return element.usage == usage && element.usage_index == usage_index;
    });
    return found == elements.end() ? nullptr : &*found;
}

const VertexElement* VertexLayout::position() const {
    return find(pretransformed() ? DeclUsage::positiont : DeclUsage::position);
}

std::uint32_t VertexLayout::vertex_size() const {
    std::uint32_t size = 0;
    for (const VertexElement& element : elements) size = std::max(size, element.offset + byte_size(element.type));
    return size;
}

std::optional<Fvf> VertexLayout::fvf() const {
    const Fvf candidate = fvf_like(*this);
    if (!std::ranges::is_permutation(elements, VertexLayout{candidate}.elements)) return std::nullopt;
    return candidate;
}

std::string why_no_fvf(const VertexLayout& layout) {
    const VertexLayout nearest{fvf_like(layout)};
    // A missing element moves the rest, so it comes first: then a wrong offset is a cause and not a consequence.
    for (const VertexElement& element : layout.elements) {
        if (nearest.find(element.usage, element.usage_index)) continue;
        if (element.usage == DeclUsage::texcoord && element.usage_index < max_texcoord_sets) {
            return fmt::format("an FVF numbers its texcoord sets from 0 with no gap, and one before set {} is missing",
                               element.usage_index);
        }
        return fmt::format("an FVF with this position has no place for {} {}", to_string(element.usage),
                           element.usage_index);
    }
    for (const VertexElement& wanted : nearest.elements) {
        const VertexElement* given = layout.find(wanted.usage, wanted.usage_index);
        if (given && *given != wanted) {
            return fmt::format("it has {}, where an FVF has {}", describe_element(*given), describe_element(wanted));
        }
    }
    return layout.fvf() ? "" : "it declares an element twice";
}

void require_source_layout(const VertexLayout& layout, const Location& where) {
    if (!layout.position()) throw Error{"the vertex layout has no position", where};
    for (const VertexElement& element : layout.elements) {
        if (layout.find(element.usage, element.usage_index) != &element) {
            throw Error{fmt::format("{} {} is declared twice", to_string(element.usage), element.usage_index), where};
        }
        if (std::uint64_t{element.offset} + byte_size(element.type) > layout.stride) {
            throw Error{
                fmt::format("the stride is {} bytes, but a vertex needs {}", layout.stride, layout.vertex_size()),
                where};
        }
    }
}

}  // namespace vbproc
