#include "parsers/parsers.h"

#include <snappy.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "io/mesh_reader.h"
#include "io/obj/mtl.h"
#include "support/helpers.h"
#include "vbproc/capture.h"
#include "vbproc/state_io.h"

namespace vbproc::fuzz {
namespace {

void require(bool holds, const char* contract) {
    if (!holds) throw std::logic_error{contract};
}

/// For the readers that only take a path.
std::filesystem::path as_file(std::string_view name, std::string_view input) {
    static const test::ScratchFolder folder;
    // Some file systems flush a file that is overwritten.
    std::filesystem::remove(folder.path() / name);
    return folder.write(name, input);
}

/// What the pipeline and the writers take on trust.
void require_sound(const Mesh& mesh) {
    const VertexLayout& layout = mesh.info.layout;
    require(layout.position() != nullptr && layout.vertex_size() <= layout.stride, "the layout is usable");
    require(mesh.indices.size() % 3 == 0, "the indices make whole triangles");
    require(mesh.indices.empty() || std::ranges::max(mesh.indices) < mesh.vertex_count(), "indices are in range");
    require(mesh.info.bones.size() <= max_world_matrices, "each bone has a world matrix");
    for (const Subset& subset : mesh.info.subsets) {
        require(
            subset.first_index <= mesh.indices.size() && subset.index_count <= mesh.indices.size() - subset.first_index,
            "subsets are in range");
    }
}

void parse_mesh(std::string_view name, std::string_view input) {
    const ReadOptions options{
        .on_side_file = [](const auto&) { throw Error{"fuzzed input may not open other files"}; }};
    Findings warnings;
    const auto stream = open_mesh(InputFile{std::filesystem::path{"no folder"} / name, input}, options, warnings);
    require_sound(load(*stream));
    static_cast<void>(stream->material_runs());
}

void parse_mtl(std::string_view input) {
    obj::MaterialLibrary library;
    Findings warnings;
    obj::read_mtl(InputFile{"input.mtl", input}, library, warnings);
}

void parse_render_state(std::string_view input) {
    Findings warnings;
    static_cast<void>(parse_state(std::string(input), "input.json", warnings));
}

void parse_capture(std::string_view input) {
    const std::filesystem::path path = as_file("input.trace", input);
    static_cast<void>(audit_capture(path));
    std::vector<std::uint64_t> calls;
    list_extractable_calls(path, [&](const ExtractableCall& found) { calls.push_back(found.call); });
    // Each extraction replays the capture, so each input tries one call.
    if (!calls.empty()) require_sound(extract_call(path, calls[input.size() % calls.size()]).mesh);
}

/// Few changes to compressed data get past the decompressor, so this input is what a capture unpacks to.
void parse_capture_events(std::string_view input) {
    std::string packed;
    snappy::Compress(input.data(), input.size(), &packed);
    std::string header = "at....";
    store_as(&header[2], static_cast<std::uint32_t>(packed.size()));
    parse_capture(header + packed);
}

constexpr std::array all_parsers{
    Parser{"obj", [](std::string_view input) { parse_mesh("input.obj", input); }},
    Parser{"mtl", parse_mtl},
    Parser{"x", [](std::string_view input) { parse_mesh("input.x", input); }},
    Parser{"gltf", [](std::string_view input) { parse_mesh("input.gltf", input); }},
    Parser{"ply", [](std::string_view input) { parse_mesh("input.ply", input); }},
    Parser{"stl", [](std::string_view input) { parse_mesh("input.stl", input); }},
    Parser{"vbd", [](std::string_view input) { parse_mesh("input.vbd", input); }},
    Parser{"json", [](std::string_view input) { parse_mesh("input.json", input); }},
    Parser{"csv", [](std::string_view input) { parse_mesh("input.csv", input); }},
    Parser{"state", parse_render_state},
    Parser{"declaration",
           [](std::string_view input) { static_cast<void>(read_declaration(as_file("input.json", input))); }},
    Parser{"capture", parse_capture},
    Parser{"capture-events", parse_capture_events},
};

}  // namespace

bool Parser::accepts(std::string_view input) const {
    try {
        parse(input);
    } catch (const Error&) {
        return false;
    }
    return true;
}

std::span<const Parser> parsers() {
    return all_parsers;
}

}  // namespace vbproc::fuzz
