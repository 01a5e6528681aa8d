#include "core/topology.h"

#include "support/catch.h"

namespace vbproc {
namespace {

Buffer<std::uint32_t> triangles_from_ten(Topology topology, std::size_t corners) {
    Buffer<std::uint32_t> triangles;
    const auto vertex_at = [](std::size_t corner) { return corner + 10; };
    append_triangles(topology, corners, vertex_at, triangles);
    return triangles;
}

TEST_CASE("strips and fans keep the winding of their first triangle", "[topology]") {
    using List = Buffer<std::uint32_t>;
    CHECK(triangles_from_ten(Topology::triangle_strip, 5) == List{10, 11, 12, 11, 13, 12, 12, 13, 14});
    CHECK(triangles_from_ten(Topology::triangle_fan, 4) == List{11, 12, 10, 12, 13, 10});
    CHECK(triangles_from_ten(Topology::triangle_list, 7) == List{10, 11, 12, 13, 14, 15});
    CHECK(triangles_from_ten(Topology::triangle_strip, 1).empty());
    CHECK(triangles_from_ten(Topology::line_strip, 6).empty());
}

TEST_CASE("a draw call's primitive count gives its corners", "[topology]") {
    CHECK(corner_count(Topology::point_list, 4) == 4);
    CHECK(corner_count(Topology::line_list, 4) == 8);
    CHECK(corner_count(Topology::line_strip, 4) == 5);
    CHECK(corner_count(Topology::triangle_list, 4) == 12);
    CHECK(corner_count(Topology::triangle_fan, 4) == 6);
    CHECK(corner_count(Topology::triangle_strip, 0) == 0);
}

}  // namespace
}  // namespace vbproc
