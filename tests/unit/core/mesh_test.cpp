#include "vbproc/mesh.h"

#include <algorithm>
#include <numeric>

#include "support/catch.h"
#include "support/helpers.h"

namespace vbproc {

TEST_CASE("a mesh of several chunks comes back whole from its stream", "[mesh]") {
    std::vector<float> words(3 * (2 * chunk_vertex_count(12) + 1));
    std::ranges::generate(words, [next = 0.0F]() mutable { return next++; });
    Mesh mesh = test::mesh_of(VertexLayout{Fvf{Fvf::xyz}}, words);
    mesh.indices.resize(chunk_index_count + 3);
    for (std::uint32_t i = 0; i < mesh.indices.size(); ++i) mesh.indices[i] = i % 1000;
    mesh.clip_codes.resize(mesh.vertex_count());
    std::ranges::iota(mesh.clip_codes, ClipCode{0});
    mesh.clip_status = ClipStatus{.clip_union = 3};

    CHECK(load(*stream_of(mesh)) == mesh);
}

TEST_CASE("a vertex takes the material of the first subset that names it", "[mesh]") {
    Mesh mesh = test::mesh_of(VertexLayout{Fvf{Fvf::xyz}}, std::vector<float>(18));
    mesh.indices = {1, 2, 3, 0, 3, 4};
    mesh.info.subsets = {{"first", 0, 3}, {"second", 3, 3}};
    CHECK(stream_of(mesh)->material_runs().empty());

    mesh.info.subsets[1].material = white_material;
    CHECK(stream_of(mesh)->material_runs() ==
          std::vector<MaterialRun>{{0, 1}, {1, 0}, {4, 1}, {5, MaterialRun::no_subset}});
}

TEST_CASE("clip totals merge to the union, the intersection and the extents", "[clip]") {
    ClipTotals totals;
    CHECK(totals.status() == ClipStatus{});
    totals.merge({.vertex_count = 2, .any = 0x3, .all = 0x3, .low = {1, 8}, .high = {2, 9}});
    totals.merge({});
    totals.merge({.vertex_count = 1, .any = 0x6, .all = 0x6, .low = {0, 8.5F}, .high = {5, 8.5F}});
    CHECK(totals.status() == ClipStatus{0x7, 0x2, {0, 8, 5, 9}});
}

}  // namespace vbproc
