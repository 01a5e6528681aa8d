#include <cmath>
#include <limits>

#include "core/bytes.h"
#include "random_call.h"
#include "support/catch.h"
#include "support/helpers.h"

namespace vbproc::test {
namespace {

/// Two triangles that share an edge, in a subset each.
Mesh square() {
    Mesh mesh = mesh_of(VertexLayout{Fvf{Fvf::xyz}}, {0, 0, 0, 0.5F, 0, 0, 0, 0.5F, 0, 0.5F, 0.5F, 0});
    mesh.indices = {0, 1, 2, 2, 1, 3};
    mesh.info.subsets = {{"red", 0, 3, Material{.emissive = {1, 0, 0, 0}}},
                         {"green", 3, 3, Material{.emissive = {0, 1, 0, 0}}}};
    return mesh;
}

std::uint32_t dword_of(const Mesh& dump, std::size_t vertex, std::size_t offset) {
    return load_as<std::uint32_t>(&dump.vertices.at(vertex * dump.info.layout.stride + offset));
}

std::string refusal_of(const CallSettings& call, const Mesh* earlier = nullptr) {
    return error_from([&] { (void)processed(square(), {.call = call}, earlier); }).message();
}

}  // namespace

TEST_CASE("a range keeps the triangles wholly inside it, renumbered", "[pipeline]") {
    const Mesh dump = processed(square(), {.call = {.src_start = 1, .dest_index = 5}});

    CHECK(dump.vertex_count() == 8);
    CHECK(dump.indices == Buffer<std::uint32_t>{6, 5, 7});
    CHECK(dump.info.subsets == std::vector<Subset>{{"green", 0, 3}});
}

TEST_CASE("a vertex is lit with the first subset that names it, unless the state has a material", "[pipeline]") {
    const Mesh own = processed(square(), {});
    CHECK(dword_of(own, 2, 16) == 0x00ff0000);
    CHECK(dword_of(own, 3, 16) == 0x0000ff00);

    const Mesh overridden = processed(square(), {.material = Material{.emissive = {0, 0, 1, 0}}});
    CHECK(dword_of(overridden, 3, 16) == 0x000000ff);
}

TEST_CASE("a call that cannot be made says why", "[pipeline]") {
    CHECK(refusal_of({.src_start = 4}) == "the range starts at vertex 4, but the mesh has 4 vertices");
    CHECK(refusal_of({.src_start = 3, .count = 2}) == "the range is 2 vertices from 3, but the mesh has 4 vertices");
    CHECK(refusal_of({.dest_index = 300'000'000}) ==
          "a destination index of 300000000 needs 6000000000 bytes of zeros before it, and the limit is 4 GiB");
    const Mesh earlier = processed(square(), {});
    CHECK(refusal_of({.dest_fvf = Fvf{0xc4}}, &earlier) ==
          "the destination's FVF is given as XYZRHW|DIFFUSE|SPECULAR, but its earlier contents are XYZRHW|DIFFUSE");
}

TEST_CASE("an empty range has no clip bits and no extents", "[pipeline]") {
    CHECK(processed(square(), {.call = {.count = 0}}).clip_status == ClipStatus{});
}

TEST_CASE("short buffers are refused", "[pipeline]") {
    const Mesh mesh = square();
    const Pipeline pipeline(mesh.info.layout, {.lighting = false});
    std::vector<std::byte> dest(64);
    std::vector<ClipCode> codes(3);

    CHECK(error_from([&] { pipeline.run(mesh.vertices, std::span{dest}.first(63)); }).message() ==
          "the destination has 63 bytes, and 4 vertices need 64");
    CHECK(error_from([&] { pipeline.run(mesh.vertices, dest, codes); }).message() ==
          "there is room for 3 clip codes, and there are 4 vertices");
}

TEST_CASE("a computed NaN has one bit pattern, and a copied one keeps its own", "[pipeline]") {
    const Mesh mesh = mesh_of(VertexLayout{Fvf{0x102}}, {word(0xffc01234), 0, 0, word(0xffc01234), word(0x80000000)});
    const Mesh dump = processed(mesh, {.lighting = false});

    CHECK(dword_of(dump, 0, 0) == 0x7fc00000);
    CHECK(dword_of(dump, 0, 16) == 0xffc01234);
    CHECK(dword_of(dump, 0, 20) == 0x80000000);
    CHECK(dump.clip_codes[0] == 0);                              // NaN is inside...
    CHECK(dump.clip_status->extents == std::array<float, 4>{});  // ...but has no extent.
}

TEST_CASE("packed declaration types are read as the vertex fetch reads them", "[pipeline]") {
    VertexLayout layout;
    layout.append(DeclType::float16_4, DeclUsage::position);
    layout.append(DeclType::short2n, DeclUsage::texcoord);
    // Halves: 0.5, -0.5, 0.25, 1. Shorts: 32767, 0.
    const Mesh dump =
        processed(mesh_of(layout, {word(0xb8003800), word(0x3c003400), word(0x00007fff)}), {.lighting = false});

    CHECK(element_of(dump, 0, DeclUsage::positiont) == Vec4{480, 360, 0.25F, 1});
    CHECK(element_of(dump, 0, DeclUsage::texcoord) == Vec4{1, 0, 0, 1});
}

TEST_CASE("a colour is rounded to the nearest byte, and halves go up", "[pipeline]") {
    const auto packed = [](float value) {
        return dword_of(processed(square(), {.material = Material{.emissive = {value, value, value, 0}}}), 0, 16);
    };
    for (std::uint32_t byte = 0; byte < 255; ++byte) {
        const float half = (static_cast<float>(byte) + 0.5F) / 255;
        for (const float value : {std::nextafter(half, 0.0F), half, std::nextafter(half, 1.0F)}) {
            const double scaled = value * 255;
            CHECK(packed(value) == 0x010101 * static_cast<std::uint32_t>(std::floor(scaled + 0.5)));
        }
    }
    CHECK(packed(-1) == 0);
    CHECK(packed(std::numeric_limits<float>::quiet_NaN()) == 0);
    CHECK(packed(std::numeric_limits<float>::infinity()) == 0xffffff);
}

TEST_CASE("256 lights all count", "[pipeline]") {
    const Light dim{.type = LightType::directional, .diffuse = {1.0F / 512, 0, 0, 0}, .direction = {0, 0, 1}};
    const Mesh mesh = mesh_of(VertexLayout{Fvf{0x12}}, {0, 0, 0, 0, 0, -1});

    CHECK(dword_of(processed(mesh, {.lights = std::vector<Light>(256, dim)}), 0, 16) == 0xff800000);
}

TEST_CASE("NORMALIZENORMALS undoes any scale of the world", "[pipeline]") {
    const Light head_on{.type = LightType::directional, .diffuse = {0.5F, 0, 0, 0}, .direction = {0, 0, 1}};
    const Mesh mesh = mesh_of(VertexLayout{Fvf{0x12}}, {0, 0, 0, 0, 0, -1});
    for (const float scale : {1e-25F, 1e-3F, 1e3F, 1e25F}) {
        const RenderState state{
            .worlds = {scaling({scale, scale, scale})}, .normalize_normals = true, .lights = {head_on}};
        CHECK(element_of(processed(mesh, state), 0, DeclUsage::color)[0] == Approx(0.5).margin(1.0 / 255));
    }
}

TEST_CASE("--fit frames the bounding sphere with a 5% margin", "[pipeline][fit]") {
    const Mesh mesh = mesh_of(VertexLayout{Fvf{Fvf::xyz}}, {10, 22, 30, 10, 18, 30});
    RenderState state{.lighting = false};
    fit_camera(*stream_of(mesh), state);

    // The camera is 2.1 / sin(22.5°) away, so a point 2 above the centre is 2 / 2.1 * cos(22.5°) of the way up.
    const Vec4 top = element_of(processed(mesh, state), 0, DeclUsage::positiont);
    CHECK(top[0] == Approx(320));
    CHECK(top[1] == Approx(240 * (1 - 2 / 2.1 * 0.9238795)).epsilon(1e-4));
}

TEST_CASE("an unknown instruction set is refused", "[pipeline]") {
    CHECK(error_from([] { use_simd_target("MMX"); }).message() == "'MMX' is not an instruction set that this CPU runs");
}

}  // namespace vbproc::test
