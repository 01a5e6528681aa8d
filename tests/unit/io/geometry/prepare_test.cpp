#include "vbproc/prepare.h"

#include <cmath>

#include "support/catch.h"
#include "support/helpers.h"

namespace vbproc {
namespace {

using test::element_of;

Mesh prepared(Mesh mesh, const Preparation& preparation) {
    return load(*prepare(stream_of(std::move(mesh)), preparation));
}

Mesh lit_triangle() {
    Mesh mesh = test::mesh_of(VertexLayout{Fvf{0x212}},              // XYZ | NORMAL | TEX2
                              {0, 0, 3, 0, 0, 1, 0.5F, 0.25F, 2, 3,  //
                               1, 0, 3, 0, 0, 0, 0,    0,     0, 0,  //
                               0, 1, 3, 1, 0, 0, 0,    0,     0, 0});
    mesh.indices = {0, 1, 2};
    return mesh;
}

}  // namespace

TEST_CASE("each flip changes only its own part", "[prepare]") {
    const Mesh z = prepared(lit_triangle(), {.flip_z = true});
    CHECK(element_of(z, 0, DeclUsage::position) == Vec4{0, 0, -3, 1});
    CHECK(element_of(z, 0, DeclUsage::normal) == Vec4{0, 0, -1, 1});
    CHECK(element_of(z, 0, DeclUsage::texcoord) == Vec4{0.5F, 0.25F, 0, 1});
    CHECK(z.indices == lit_triangle().indices);

    const Mesh v = prepared(lit_triangle(), {.flip_v = true});
    CHECK(element_of(v, 0, DeclUsage::position) == Vec4{0, 0, 3, 1});
    CHECK(element_of(v, 0, DeclUsage::texcoord, 0) == Vec4{0.5F, 0.75F, 0, 1});
    CHECK(element_of(v, 0, DeclUsage::texcoord, 1) == Vec4{2, -2, 0, 1});

    const Mesh winding = prepared(lit_triangle(), {.flip_winding = true});
    CHECK(winding.vertices == lit_triangle().vertices);
    CHECK(winding.indices == Buffer<std::uint32_t>{2, 1, 0});
}

TEST_CASE("reversed indices may be read from the middle of a triangle", "[prepare]") {
    Mesh mesh = lit_triangle();
    mesh.indices = {0, 1, 2, 1, 2, 0};
    ChunkScratch scratch;
    const auto stream = prepare(stream_of(mesh), {.flip_winding = true});
    const std::span part = stream->read_indices(1, 4, scratch);
    CHECK(std::vector(part.begin(), part.end()) == std::vector<std::uint32_t>{1, 0, 0, 2});
}

TEST_CASE("packed elements are unpacked to be flipped", "[prepare]") {
    VertexLayout layout;
    layout.append(DeclType::float3, DeclUsage::position);
    layout.append(DeclType::ushort2n, DeclUsage::texcoord);
    const Mesh mesh = prepared(test::mesh_of(layout, {1, 2, 3, test::word(0x0000ffff)}), {.flip_v = true});
    CHECK(element_of(mesh, 0, DeclUsage::texcoord) == Vec4{1, 1, 0, 1});
}

TEST_CASE("a bone moves a mirrored vertex to the mirrored place", "[prepare]") {
    Mesh mesh = lit_triangle();
    const Matrix offset = rotation(Axis::x, 90) * translation({1, 2, 3});
    mesh.info.bones = {{"arm", offset}};
    const Vec4 before = Vec4{4, 5, 6, 1} * offset;
    CHECK(Vec4{4, 5, -6, 1} * prepared(mesh, {.flip_z = true}).info.bones[0].offset ==
          Vec4{before[0], before[1], -before[2], 1});
}

TEST_CASE("a cube's corner gets the diagonal, however its faces are cut and split", "[prepare]") {
    // Three faces meet at the origin. The one in z = 0 has two triangles there, and vertex 5 repeats vertex 0.
    Mesh mesh = test::mesh_of(VertexLayout{Fvf{0x002}}, {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 5, 1, 1, 0, -0.0F, 0, 0});
    mesh.indices = {0, 1, 4, 0, 4, 2, 0, 2, 3, 5, 3, 1, 0, 0, 1};
    const Mesh smooth = prepared(mesh, {.gen_normals = true});
    CHECK(smooth.info.layout == VertexLayout{Fvf{0x012}});
    for (const std::size_t vertex : {0, 5}) {
        const Vec4 normal = element_of(smooth, vertex, DeclUsage::normal);
        for (std::size_t axis = 0; axis < 3; ++axis) CHECK(normal[axis] == Approx(1 / std::sqrt(3.0)).margin(1e-6));
    }
}

TEST_CASE("only missing normals are generated, and before the flips", "[prepare]") {
    const Mesh mesh = prepared(lit_triangle(), {.flip_z = true, .flip_winding = true, .gen_normals = true});
    CHECK(element_of(mesh, 1, DeclUsage::normal) == Vec4{0, 0, -1, 1});
    CHECK(element_of(mesh, 2, DeclUsage::normal) == Vec4{1, 0, 0, 1});
}

TEST_CASE("screen vertices get no normals", "[prepare]") {
    const Mesh screen = test::mesh_of(VertexLayout{Fvf{0x004}}, {1, 2, 3, 4});
    CHECK(prepared(screen, {.gen_normals = true}) == screen);
}

}  // namespace vbproc
