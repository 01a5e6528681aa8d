// What must hold for every state. tests/cli/test_exact_arithmetic.py checks the values themselves.
#include <algorithm>
#include <cstring>
#include <ranges>
#include <utility>

#include "core/bytes.h"
#include "pipeline/causes.h"
#include "random_call.h"
#include "support/catch.h"
#include "vbproc/threads.h"

namespace vbproc::test {
namespace {

constexpr std::uint32_t seed_count = 300;

/// Catch2 would print every byte of two buffers that differ.
bool same_bytes(std::span<const std::byte> a, std::span<const std::byte> b) {
    return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size()) == 0);
}

std::span<const std::byte> vertices_of(const Mesh& mesh, std::size_t first, std::size_t count) {
    return std::span{mesh.vertices}.subspan(first * mesh.info.layout.stride, count * mesh.info.layout.stride);
}

bool same_dump(const Mesh& a, const Mesh& b) {
    const auto extents = [](const Mesh& mesh) { return std::as_bytes(std::span{mesh.clip_status->extents}); };
    return same_bytes(a.vertices, b.vertices) && a.clip_codes == b.clip_codes && a.clip_status == b.clip_status &&
           same_bytes(extents(a), extents(b));
}

}  // namespace

TEST_CASE("every instruction set gives the same bytes", "[pipeline]") {
    const std::vector<std::string> targets = simd_targets();
    REQUIRE(!targets.empty());
    for (std::uint32_t seed = 0; seed < seed_count; ++seed) {
        const auto [mesh, state] = random_call(seed, 1 + seed, seed % 2 == 0 ? Values::extreme : Values::ordinary);
        use_simd_target(targets.back());
        const Mesh narrowest = processed(mesh, state);
        for (const std::string& target : targets | std::views::reverse | std::views::drop(1)) {
            INFO("seed " << seed << " on " << target);
            use_simd_target(target);
            CHECK(same_dump(processed(mesh, state), narrowest));
        }
    }
    use_simd_target(targets.front());
}

TEST_CASE("the number of threads changes nothing", "[pipeline]") {
    for (std::uint32_t seed = 0; seed < 3; ++seed) {
        const RandomCall call = random_call(seed, 30'000);
        std::array<Mesh, 2> dumps;
        with_threads(1, [&] { dumps[0] = processed(call.mesh, call.state); });
        with_threads(5, [&] { dumps[1] = processed(call.mesh, call.state); });
        CHECK(same_dump(dumps[0], dumps[1]));
    }
}

TEST_CASE("a range equals that slice of the whole", "[pipeline]") {
    for (std::uint32_t seed = 0; seed < seed_count; ++seed) {
        INFO("seed " << seed);
        auto [mesh, state] = random_call(seed, 400, seed % 3 == 0 ? Values::extreme : Values::ordinary);
        const Mesh whole = processed(mesh, state);
        state.call.src_start = seed * 7 % 100;
        state.call.count = seed + 1;
        state.call.dest_index = seed % 5;
        const Mesh part = processed(mesh, state);

        REQUIRE(part.vertex_count() == seed % 5 + seed + 1);
        CHECK(same_bytes(vertices_of(part, seed % 5, seed + 1), vertices_of(whole, state.call.src_start, seed + 1)));
        CHECK(std::ranges::all_of(vertices_of(part, 0, seed % 5), [](std::byte byte) { return byte == std::byte{}; }));
        if (!state.clipping) continue;
        const auto codes = std::span{whole.clip_codes}.subspan(state.call.src_start, seed + 1);
        CHECK(std::ranges::equal(std::span{part.clip_codes}.subspan(seed % 5), codes));
        ClipStatus expected{.clip_intersection = 0xffff};
        for (const ClipCode code : codes) {
            expected.clip_union |= code;
            expected.clip_intersection &= code;
        }
        CHECK(part.clip_status->clip_union == expected.clip_union);
        CHECK(part.clip_status->clip_intersection == expected.clip_intersection);
    }
}

TEST_CASE("the derived FVF is always compatible", "[pipeline][fvf]") {
    for (std::uint32_t seed = 0; seed < 5 * seed_count; ++seed) {
        INFO("seed " << seed);
        auto [mesh, state] = random_call(seed, 0);
        state.call.flags = seed % 2;
        const OutputPlan plan = plan_output(mesh.info.layout, state);
        CHECK(!fvf_problem(plan.required));
        CHECK(check_destination(plan.required, plan, mesh.info.layout, state).empty());
    }
}

TEST_CASE("DONOTCOPYDATA writes the generated elements and no other byte", "[pipeline]") {
    for (std::uint32_t seed = 0; seed < seed_count; ++seed) {
        INFO("seed " << seed);
        auto [mesh, state] = random_call(seed, 1 + seed % 150);
        const Mesh copied = processed(mesh, state);
        Mesh earlier = copied;
        std::ranges::fill(earlier.vertices, std::byte{0x5a});
        state.call.flags = CallSettings::do_not_copy_data;

        Mesh expected = earlier;
        const OutputPlan plan = plan_output(mesh.info.layout, state);
        for (const VertexElement& element : copied.info.layout.elements) {
            if (filling_of(element, plan, mesh.info.layout) != Filling::generated) continue;
            for (std::size_t at = element.offset; at < copied.vertices.size(); at += copied.info.layout.stride) {
                std::memcpy(&expected.vertices[at], &copied.vertices[at], byte_size(element.type));
            }
        }
        CHECK(same_bytes(processed(mesh, state, &earlier).vertices, expected.vertices));
    }
}

TEST_CASE("a call stays inside buffers that have no byte to spare", "[pipeline]") {
    constexpr std::size_t guard = 64;
    for (std::uint32_t seed = 0; seed < seed_count; ++seed) {
        INFO("seed " << seed);
        const std::size_t count = 1 + seed % 170;
        auto [mesh, state] = random_call(seed, count);
        state.material = white_material;
        const VertexLayout& layout = mesh.info.layout;
        const Pipeline pipeline(layout, state);
        // Its own allocation, so that the address sanitizer sees a read past the last vertex.
        const std::vector<std::byte> source(mesh.vertices.begin(),
                                            mesh.vertices.end() - (layout.stride - layout.vertex_size()));
        const std::size_t size = count * pipeline.dest_fvf().stride();
        std::vector<std::byte> dest(size + guard, std::byte{0x5a});
        std::vector<ClipCode> codes(count + guard, 0x5a5a);

        CHECK(pipeline.run(source, dest, codes).vertex_count == count);
        CHECK(same_bytes(std::span{dest}.first(size), processed(mesh, state).vertices));
        CHECK(std::cmp_equal(std::ranges::count(std::span{dest}.last(guard), std::byte{0x5a}), guard));
        CHECK(std::cmp_equal(std::ranges::count(std::span{codes}.last(guard), 0x5a5a), guard));
    }
}

TEST_CASE("a watched vertex is the dump's, bit for bit", "[pipeline][explain]") {
    for (std::uint32_t seed = 0; seed < seed_count; ++seed) {
        INFO("seed " << seed);
        const auto [mesh, state] = random_call(seed, 60, seed % 3 == 0 ? Values::extreme : Values::ordinary);
        const Mesh dump = processed(mesh, state);
        const auto source = stream_of(mesh);
        const auto call = open_processed(*source, state);
        for (std::size_t vertex = seed % 7; vertex < 60; vertex += 7) {
            std::vector<std::byte> bytes(dump.info.layout.stride);
            const VertexTrace trace = call->pipeline().watch(vertices_of(mesh, vertex, 1), bytes, vertex);
            CHECK(same_bytes(bytes, vertices_of(dump, vertex, 1)));
            CHECK(trace.clip_code == (state.clipping ? dump.clip_codes[vertex] : 0));
            if (!trace.lighting) continue;
            const std::uint32_t diffuse_at = dump.info.layout.find(DeclUsage::color)->offset;
            CHECK(pack_color(trace.lighting->diffuse) == load_as<PackedColor>(&bytes[diffuse_at]));
        }
    }
}

TEST_CASE("--fit leaves no vertex outside the frustum", "[pipeline][fit]") {
    for (std::uint32_t seed = 0; seed < seed_count; ++seed) {
        INFO("seed " << seed);
        auto [mesh, state] = random_call(seed, 1 + seed % 40);
        if (mesh.info.layout.pretransformed()) continue;
        state.clipping = true;
        state.viewport = {.width = 100 + seed * 13 % 900, .height = 100 + seed * 29 % 900};
        fit_camera(*stream_of(mesh), state);
        CHECK((processed(mesh, state).clip_status->clip_union & clip_bits::frustum) == 0);
    }
}

}  // namespace vbproc::test
