#include "vbproc/layout_guess.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <random>

#include "io/mesh_formats.h"
#include "support/catch.h"
#include "support/helpers.h"
#include "vbproc/mesh_io.h"
#include "vbproc/pipeline.h"
#include "vbproc/prepare.h"

namespace vbproc {
namespace {

constexpr std::array<std::uint32_t, 10> common_codes{0x002, 0x102, 0x012, 0x112, 0x042,
                                                     0x142, 0x152, 0x212, 0x144, 0x1c4};
constexpr std::array<std::uint32_t, 9> rarer_codes{0x052, 0x202, 0x1c2, 0x044, 0x104, 0x004, 0x116, 0x11a, 0x111c};

/// A model with normals, and its vertices as a fitted camera puts them on the screen.
struct Model {
    Mesh mesh;
    Mesh projected;

    explicit Model(const std::filesystem::path& path) {
        Findings ignored;
        const auto stream = prepare(open_mesh(path, {}, ignored), {.gen_normals = true});
        RenderState state;
        fit_camera(*stream, state);
        mesh = load(*stream);
        projected = load(*open_processed(*stream, state));
    }
};

/// The model's own element where it has one; else what an exporter might have made.
Vec4 value_for(const VertexElement& element, const Model& model, std::size_t vertex, std::mt19937& random) {
    const Mesh& mesh = element.usage == DeclUsage::positiont ? model.projected : model.mesh;
    const bool is_float = element.type <= DeclType::float4;
    if (is_float && element.usage != DeclUsage::blendweight &&
        mesh.info.layout.find(element.usage, element.usage_index)) {
        return test::element_of(mesh, vertex, element.usage, element.usage_index);
    }
    const auto bits = static_cast<std::uint32_t>(random());
    if (!is_float) return {test::word(element.usage == DeclUsage::color ? bits | 0xff000000 : bits & 0x1f1f1f1f)};
    if (element.usage == DeclUsage::blendweight) return {static_cast<float>(bits % 700) / 1000, 0.2F, 0.05F};
    const Vec4 screen = test::element_of(model.projected, vertex, DeclUsage::positiont);
    return {screen[0] / 640, screen[1] / 480};
}

std::vector<std::byte> buffer_of(const Model& model, Fvf fvf) {
    const VertexLayout layout{fvf};
    std::mt19937 random{fvf.code()};
    std::vector<std::byte> bytes(model.mesh.vertex_count() * layout.stride);
    for (std::size_t vertex = 0; vertex < model.mesh.vertex_count(); ++vertex) {
        for (const VertexElement& element : layout.elements) {
            const Vec4 value = value_for(element, model, vertex, random);
            std::memcpy(&bytes[vertex * layout.stride + element.offset], value.data(), byte_size(element.type));
        }
    }
    return bytes;
}

/// A line for each code that another layout beats.
std::string misses(const std::filesystem::path& path, std::span<const std::uint32_t> codes) {
    const Model model{path};
    std::string missed;
    for (const std::uint32_t code : codes) {
        const std::vector<std::byte> bytes = buffer_of(model, Fvf{code});
        const std::vector<LayoutGuess> guesses = guess_layouts(bytes, bytes.size());
        const Fvf first = guesses.empty() ? Fvf{} : guesses.front().fvf;
        if (first != Fvf{code}) {
            missed += fmt::format("{}: {} as {}\n", path.filename().string(), to_string(Fvf{code}), to_string(first));
        }
    }
    return missed;
}

TEST_CASE("a sample model's true layout comes first", "[guess]") {
    for (const char* path : {"samples/lit/knot.obj", "samples/mismatch/helmet.obj"}) {
        const std::string missed = misses(path, common_codes) + misses(path, rarer_codes);
        INFO(missed);
        CHECK(missed.empty());
    }
}

// Runs only when asked for, since the project ships no models of other people: see CONTRIBUTING.md.
TEST_CASE("the true layout comes first for nine in ten buffers made from real models", "[.models]") {
    const char* const folder = std::getenv("VBPROC_MODELS");
    REQUIRE(folder != nullptr);
    std::size_t buffers = 0;
    std::string missed;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (!has_model_extension(entry.path())) continue;
        buffers += common_codes.size();
        missed += misses(entry.path(), common_codes);
    }
    REQUIRE(buffers > 0);
    INFO(buffers << " buffers; missed:\n" << missed);
    CHECK(static_cast<std::size_t>(std::ranges::count(missed, '\n')) * 10 <= buffers);
}

TEST_CASE("a guess gives a reason for each element, and owns up to bytes left over", "[guess]") {
    std::vector<std::byte> bytes = buffer_of(Model{"samples/lit/knot.obj"}, Fvf{0x152});
    bytes.resize(100 * 36 + 5);

    const LayoutGuess best = guess_layouts(bytes, bytes.size()).at(0);

    CHECK(best.vertex_count == 100);
    CHECK(best.reasons == std::vector<std::string>{"position at 0: all are plausible floats",
                                                   "normal at 12: 100% have length 1",
                                                   "diffuse at 24: 100% have alpha 0xff",
                                                   "texcoord0 at 28: 100% lie in 0..1", "but 5 bytes are left over"});
}

TEST_CASE("a given stride is kept to", "[guess]") {
    const std::vector<std::byte> bytes = buffer_of(Model{"samples/chrome/ball.obj"}, Fvf{0x112});

    const std::vector<LayoutGuess> guesses = guess_layouts(bytes, bytes.size(), 64);

    CHECK(!guesses.empty());
    for (const LayoutGuess& guess : guesses) CHECK(guess.fvf.stride() == 64);
    for (const std::uint32_t stride : {0U, 8U, 30U, 0xfffffffcU})
        CHECK(guess_layouts(bytes, bytes.size(), stride).empty());
}

TEST_CASE("noise, and a buffer too short for a vertex, fit no layout", "[guess]") {
    std::mt19937 random{1};
    std::vector<std::uint32_t> noise(3000);
    for (std::uint32_t& word : noise) word = static_cast<std::uint32_t>(random());
    const auto bytes = std::as_bytes(std::span{noise});

    CHECK(guess_layouts(bytes, bytes.size()).empty());
    for (std::size_t size = 0; size < 12; ++size) CHECK(guess_layouts(bytes.first(size), size).empty());
}

}  // namespace
}  // namespace vbproc
