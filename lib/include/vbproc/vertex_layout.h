#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vbproc/fvf.h"
#include "vbproc/matrix.h"

namespace vbproc {

/// D3DDECLTYPE, with its numbers.
enum class DeclType : std::uint8_t {
    float1,
    float2,
    float3,
    float4,
    d3dcolor,
    ubyte4,
    short2,
    short4,
    ubyte4n,
    short2n,
    short4n,
    ushort2n,
    ushort4n,
    udec3,
    dec3n,
    float16_2,
    float16_4,
};
inline constexpr std::size_t decl_type_count = 17;

/// D3DDECLUSAGE, with its numbers.
enum class DeclUsage : std::uint8_t {
    position,
    blendweight,
    blendindices,
    normal,
    psize,
    texcoord,
    tangent,
    binormal,
    tessfactor,
    positiont,
    color,
    fog,
    depth,
    sample,
};
inline constexpr std::size_t decl_usage_count = 14;

/// Direct3D's name without its prefix: "FLOAT3", "NORMAL".
[[nodiscard]] std::string_view to_string(DeclType type);
[[nodiscard]] std::string_view to_string(DeclUsage usage);
[[nodiscard]] std::uint32_t byte_size(DeclType type);
[[nodiscard]] std::uint32_t component_count(DeclType type);
/// FLOAT1 to FLOAT4.
[[nodiscard]] constexpr DeclType float_type(std::size_t components) {
    return static_cast<DeclType>(components - 1);
}

/// A D3DVERTEXELEMENT9 of stream 0.
struct VertexElement {
    std::uint32_t offset = 0;
    DeclType type = DeclType::float3;
    DeclUsage usage = DeclUsage::position;
    std::uint8_t usage_index = 0;

    bool operator==(const VertexElement&) const = default;
};

/// The element's name in JSON and in reports: "position", "normal1", "diffuse", "texcoord0", "tangent", ...
[[nodiscard]] std::string element_name(const VertexElement& element);

/// The element's value as the vertex fetch gives it, filled up from (0, 0, 0, 1). A D3DCOLOR is r, g, b, a.
/// `vertex` must hold the element.
[[nodiscard]] Vec4 read_element(const VertexElement& element, const std::byte* vertex);

/// How vertices lie in memory: a declaration and a stride.
struct VertexLayout {
    std::vector<VertexElement> elements;
    std::uint32_t stride = 0;

    VertexLayout() = default;
    /// The code's declaration, with no padding. The parts of an invalid code that mean nothing are left out.
    explicit VertexLayout(Fvf fvf);

    /// Adds an element at the end of the stride, which grows by its size. Returns its offset.
    std::uint32_t append(DeclType type, DeclUsage usage, std::uint32_t usage_index = 0);

    /// Null if there is no such element.
    [[nodiscard]] const VertexElement* find(DeclUsage usage, std::uint32_t usage_index = 0) const;
    /// POSITIONT if there is one, else POSITION, else null.
    [[nodiscard]] const VertexElement* position() const;
    [[nodiscard]] bool pretransformed() const { return find(DeclUsage::positiont) != nullptr; }
    /// The end of the last element; the stride may be larger.
    [[nodiscard]] std::uint32_t vertex_size() const;
    /// The code whose declaration has exactly these elements, if there is one. The stride does not matter.
    [[nodiscard]] std::optional<Fvf> fvf() const;

    bool operator==(const VertexLayout&) const = default;
};

/// Why `layout.fvf()` is empty, as a sentence; empty if it is not.
[[nodiscard]] std::string why_no_fvf(const VertexLayout& layout);

/// Throws Error at `where` unless vertices can be read with this layout: it has a position, no usage twice, and a
/// stride that holds every element.
void require_source_layout(const VertexLayout& layout, const Location& where = {});

/// What the fixed-function pipeline reads of `layout`, unpadded and in FVF order (then `position1` and `normal1`),
/// with colours as D3DCOLOR, blend indices as UBYTE4 and all else as floats. It gives the same dump as `layout`.
[[nodiscard]] VertexLayout plain_layout(const VertexLayout& layout);

/// Fills `count` vertices of `to` from the elements of `from` with the same usage and index; zeros where there is
/// none. Elements of equal type keep their bits; the others must be as `plain_layout` makes them.
void convert_vertices(const VertexLayout& from, std::span<const std::byte> source, const VertexLayout& to,
                      std::span<std::byte> dest, std::size_t count);

}  // namespace vbproc
