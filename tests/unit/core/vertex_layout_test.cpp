#include "vbproc/vertex_layout.h"

#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "support/catch.h"
#include "vbproc/color.h"

namespace vbproc {
namespace {

Vec4 fetched(DeclType type, std::uint32_t low, std::uint32_t high = 0) {
    const std::array words{low, high};
    return read_element({.type = type}, std::as_bytes(std::span{words}).data());
}

VertexLayout layout_of(std::vector<VertexElement> elements) {
    VertexLayout layout;
    layout.elements = std::move(elements);
    layout.stride = layout.vertex_size();
    return layout;
}

}  // namespace

TEST_CASE("each declaration type is fetched as D3DDECLTYPE says", "[layout]") {
    using enum DeclType;
    CHECK(fetched(float1, 0x40000000) == Vec4{2, 0, 0, 1});
    CHECK(fetched(d3dcolor, 0x33ff0066) == Vec4{1, 0, 0.4F, 0.2F});
    CHECK(fetched(ubyte4, 0x040302ff) == Vec4{255, 2, 3, 4});
    CHECK(fetched(ubyte4n, 0x33ff0066) == Vec4{0.4F, 0, 1, 0.2F});
    CHECK(fetched(short2, 0xfffe0005) == Vec4{5, -2, 0, 1});
    CHECK(fetched(short4n, 0x80007fff, 0x00008001) == Vec4{1, -1, -1, 0});
    CHECK(fetched(ushort2n, 0x3333ffff) == Vec4{1, 0.2F, 0, 1});
    CHECK(fetched(udec3, 1U | 2U << 10 | 1023U << 20 | 3U << 30) == Vec4{1, 2, 1023, 1});
    CHECK(fetched(dec3n, 511U | 513U << 10) == Vec4{1, -1, 0, 1});
    CHECK(fetched(float16_4, 0xc0003c00, 0x00017bff) == Vec4{1, -2, 65504, 0x1p-24F});
    CHECK(fetched(float16_2, 0x7e00fc00)[0] == -std::numeric_limits<float>::infinity());
    CHECK(std::isnan(fetched(float16_2, 0x7e00fc00)[1]));
}

TEST_CASE("the last beta holds the indices, with a flag or as the fifth", "[layout]") {
    using Type = DeclType;
    using Usage = DeclUsage;
    const auto blending = [](std::uint32_t code) {
        const std::vector<VertexElement> elements = VertexLayout{Fvf{code}}.elements;
        return std::vector(elements.begin() + 1, elements.end());
    };
    using Elements = std::vector<VertexElement>;
    CHECK(blending(0x000a) == Elements{{12, Type::float3, Usage::blendweight}});
    CHECK(blending(0x1006) == Elements{{12, Type::ubyte4, Usage::blendindices}});
    CHECK(blending(0x000e) ==
          Elements{{12, Type::float4, Usage::blendweight}, {28, Type::float1, Usage::blendindices}});
    CHECK(blending(0x8008) ==
          Elements{{12, Type::d3dcolor, Usage::blendweight}, {16, Type::ubyte4, Usage::blendindices}});
}

TEST_CASE("a declaration with no FVF says why", "[layout]") {
    const VertexElement position{};
    CHECK(why_no_fvf(layout_of({{12, DeclType::float3, DeclUsage::normal}, position})).empty());
    CHECK(why_no_fvf(layout_of({position, {12, DeclType::float3, DeclUsage::tangent}})) ==
          "an FVF with this position has no place for TANGENT 0");
    CHECK(why_no_fvf(layout_of({position, {16, DeclType::float3, DeclUsage::normal}})) ==
          "it has NORMAL 0 as FLOAT3 at offset 16, where an FVF has NORMAL 0 as FLOAT3 at offset 12");
    CHECK(why_no_fvf(layout_of({position, {12, DeclType::float2, DeclUsage::texcoord, 1}})) ==
          "an FVF numbers its texcoord sets from 0 with no gap, and one before set 1 is missing");
}

TEST_CASE("a source needs a position, no usage twice, and a stride that holds it", "[layout]") {
    VertexLayout narrow{Fvf{0x012}};
    CHECK_NOTHROW(require_source_layout(narrow));
    narrow.stride = 23;
    CHECK_THROWS_WITH(require_source_layout(narrow), "the stride is 23 bytes, but a vertex needs 24");
    CHECK_THROWS_WITH(require_source_layout(VertexLayout{Fvf{0x010}}), "the vertex layout has no position");
    CHECK_THROWS_WITH(require_source_layout(layout_of({{0}, {12}})), "POSITION 0 is declared twice");
}

TEST_CASE("packed vertices convert to the plain layout", "[layout]") {
    const VertexLayout packed = layout_of({{0, DeclType::ubyte4n, DeclUsage::color},
                                           {4, DeclType::short4, DeclUsage::position},
                                           {12, DeclType::dec3n, DeclUsage::tangent},
                                           {16, DeclType::float16_2, DeclUsage::texcoord}});
    const std::array<std::uint32_t, 5> source{0x44332211, 0x00020001, 0x00090003, 0, 0xc0003c00};
    const VertexLayout plain = plain_layout(packed);
    REQUIRE(plain == VertexLayout{Fvf{0x142}});  // XYZ | DIFFUSE | TEX1

    std::array<std::uint32_t, 6> words{};
    convert_vertices(packed, std::as_bytes(std::span{source}), plain, std::as_writable_bytes(std::span{words}), 1);
    // 1, 2, 3; red moves from the first byte to the third; 1, -2.
    CHECK(words ==
          std::array<std::uint32_t, 6>{0x3f800000, 0x40000000, 0x40400000, 0x44112233, 0x3f800000, 0xc0000000});
}

TEST_CASE("converting keeps the bits of equal types, and zeroes what is missing", "[layout]") {
    const std::array<std::uint32_t, 3> source{0x7fa00001, 0x80000000, 1};  // a signalling NaN, -0 and a denormal
    std::array<std::uint32_t, 4> words{9, 9, 9, 9};
    convert_vertices(VertexLayout{Fvf{0x002}}, std::as_bytes(std::span{source}), VertexLayout{Fvf{0x042}},
                     std::as_writable_bytes(std::span{words}), 1);
    CHECK(words == std::array<std::uint32_t, 4>{0x7fa00001, 0x80000000, 1, 0});
}

TEST_CASE("colours are clamped and rounded to bytes, and NaN gives 0", "[color]") {
    CHECK(pack_color({2, -1, 0.5F, std::numeric_limits<float>::quiet_NaN()}) == 0x00ff0080);
    for (PackedColor byte = 0; byte < 256; ++byte)
        REQUIRE(pack_color(unpack_color(byte * 0x01010101)) == byte * 0x01010101);
}

}  // namespace vbproc
