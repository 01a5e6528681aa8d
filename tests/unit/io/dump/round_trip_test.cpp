#include <algorithm>
#include <random>

#include "dump_helpers.h"
#include "support/catch.h"
#include "vbproc/threads.h"

namespace vbproc::test {
namespace {

std::uint32_t below(std::mt19937& random, std::size_t limit) {
    return static_cast<std::uint32_t>(random() % limit);
}

Fvf random_fvf(std::mt19937& random) {
    while (true) {
        const Fvf fvf{static_cast<std::uint32_t>(random()) & (below(random, 4) == 0 ? 0xffffdffe : 0xffff03fe)};
        if (!fvf_problem(fvf) && fvf.position() != 0) return fvf;
    }
}

/// Any usages and types, in any order, with gaps.
VertexLayout random_declaration(std::mt19937& random) {
    VertexLayout layout;
    const auto add = [&](DeclUsage usage, std::uint32_t index) {
        if (layout.find(usage, index)) return;
        if (below(random, 4) == 0) layout.stride += 1 + below(random, 8);
        layout.append(static_cast<DeclType>(below(random, decl_type_count)), usage, index);
    };
    for (std::uint32_t left = below(random, 7); left > 0; --left) {
        add(static_cast<DeclUsage>(below(random, decl_usage_count)), below(random, 3));
    }
    add(below(random, 2) == 0 ? DeclUsage::position : DeclUsage::positiont, 0);
    layout.stride += 4 * below(random, 3);
    return layout;
}

/// Random bits, among which NaNs with payloads, denormals, infinities and both zeros are common.
Mesh random_vertices(std::mt19937& random, const VertexLayout& layout, std::size_t count) {
    constexpr std::array<std::uint32_t, 4> masks{0xffffffff, 0x807fffff, 0x80000000, 0xff800000};
    Mesh mesh{.info = {.layout = layout}, .vertices = Buffer<std::byte>(count * layout.stride)};
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        if (i % 4 == 0) {
            bits = static_cast<std::uint32_t>(random()) & masks.at(below(random, masks.size()));
            if (below(random, 8) == 0) bits |= 0x7f800000;
        }
        mesh.vertices[i] = static_cast<std::byte>(bits >> i % 4 * 8);
    }
    if (layout.pretransformed()) {
        for (std::size_t i = 0; i < count; ++i) mesh.clip_codes.push_back(static_cast<ClipCode>(random()));
    }
    return mesh;
}

Mesh dump_with_everything(std::size_t count) {
    std::mt19937 random{7};
    Mesh mesh = random_vertices(random, VertexLayout{Fvf{0x1c4}}, count);
    for (std::size_t i = 0; i < 6 * count; ++i) mesh.indices.push_back(below(random, count));
    const Material material{{0.1F, 0.2F, 0.3F, 0.4F}, {1, 2, 3, 4}, {5, 6, 7, 8}, {-1, 0, 1e-30F, 1}, 12.5F};
    mesh.info.subsets = {{"a \"quoted\"\n\\ name, \xc3\xa9", 0, 3, material}, {"", 3, 6 * count - 3}};
    mesh.info.bones = {{"hip", translation({1, 2, 3})}, {"knee", rotation(Axis::y, 30)}};
    mesh.info.texcoord_index = TexcoordIndices{0, std::nullopt, 1};
    mesh.info.viewport = Viewport{1, 2, 300, 200, 0.25F, 0.75F};
    mesh.info.fog_color = 0xff102030;
    mesh.clip_status = ClipStatus{0x43, 0x1, {-1.5F, 2, 300.25F, 0.1F}};
    return mesh;
}

Mesh through(const Mesh& mesh, DumpFormat format) {
    return read_back("mesh" + std::string{extension_of(format)}, written(mesh, format));
}

}  // namespace

TEST_CASE("any bits in any layout read back the same", "[dump]") {
    std::mt19937 random{1};
    for (int round = 0; round < 400; ++round) {
        const VertexLayout layout = round % 2 == 0 ? VertexLayout{random_fvf(random)} : random_declaration(random);
        const Mesh mesh = random_vertices(random, layout, 1 + below(random, 12));
        for (const DumpFormat format : {DumpFormat::vbd, DumpFormat::json, DumpFormat::csv}) {
            INFO("round " << round << ", " << to_string(format) << '\n' << written(mesh, DumpFormat::csv));
            REQUIRE(through(mesh, format) == mesh);
        }
        REQUIRE(read_back("m.raw", written(mesh, DumpFormat::raw), {.raw_layout = layout}).vertices == mesh.vertices);
    }
}

TEST_CASE("vbd and JSON keep all that a mesh or a dump holds, over many chunks", "[dump]") {
    const Mesh mesh = dump_with_everything(30'000);

    CHECK(through(mesh, DumpFormat::vbd) == mesh);
    CHECK(through(mesh, DumpFormat::json) == mesh);
    const Mesh from_csv = through(mesh, DumpFormat::csv);
    CHECK((from_csv.vertices == mesh.vertices && from_csv.clip_codes == mesh.clip_codes));
}

TEST_CASE("the bytes written do not depend on the number of threads", "[dump]") {
    const Mesh mesh = dump_with_everything(20'000);
    for (const DumpFormat format : {DumpFormat::vbd, DumpFormat::json, DumpFormat::csv, DumpFormat::text}) {
        std::string alone;
        std::string shared;
        with_threads(1, [&] { alone = written(mesh, format); });
        with_threads(5, [&] { shared = written(mesh, format); });
        CHECK((alone == shared));
    }
}

TEST_CASE("a vbd or JSON file that is cut off anywhere is refused", "[dump]") {
    const Mesh mesh = dump_with_everything(2);
    for (const DumpFormat format : {DumpFormat::vbd, DumpFormat::json}) {
        std::string whole = written(mesh, format);
        if (format == DumpFormat::json) whole.pop_back();  // the last line end
        const std::string name = "cut" + std::string{extension_of(format)};
        for (std::size_t length = 0; length < whole.size(); ++length) {
            INFO(name << " at " << length);
            REQUIRE(refusal(name, whole.substr(0, length)).starts_with(name));
        }
    }
}

TEST_CASE("a damaged file is refused, or gives a mesh that can be written again", "[dump]") {
    std::mt19937 random{3};
    constexpr std::string_view telling = "\"[]{},:/*\\-.e0159 \n\xff";
    for (const DumpFormat format : {DumpFormat::vbd, DumpFormat::json, DumpFormat::csv}) {
        const std::string whole = written(dump_with_everything(3), format);
        for (int round = 0; round < 1500; ++round) {
            std::string damaged = whole;
            for (std::uint32_t left = 1 + below(random, 3); left > 0; --left) {
                damaged[below(random, damaged.size())] = telling[below(random, telling.size())];
            }
            std::optional<Mesh> mesh;
            const Error error = error_from([&] { mesh = read_back("m" + std::string{extension_of(format)}, damaged); });
            INFO(to_string(format) << " round " << round << ": " << error.what());
            REQUIRE(
                (mesh ? through(*mesh, DumpFormat::vbd).vertices == mesh->vertices : !error.location().file.empty()));
        }
    }
}

}  // namespace vbproc::test
