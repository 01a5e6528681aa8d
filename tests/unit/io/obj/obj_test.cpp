// Our scanner against tinyobjloader, on files that both read correctly.
#include "io/obj/obj.h"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "support/catch.h"
#include "support/helpers.h"
#include "vbproc/threads.h"

namespace vbproc {
namespace {

struct Style {
    bool texcoords = false;
    bool normals = false;
    bool relative = false;
    std::string line_end = "\n";
    std::size_t pool = 1000;  ///< Faces name the latest this many items; a small pool crowds each position.
};

/// Sixty-fourths are exact in decimal and in binary, so both readers must give the same bits.
std::string random_obj(const Style& style, std::size_t parts, std::mt19937& random) {
    const auto number = [&] { return fmt::format(" {:.6f}", static_cast<double>(random() % 4096) / 64 - 32); };
    std::string text = "mtllib made.mtl" + style.line_end;
    std::size_t count = 0;
    const auto index = [&] {
        const std::size_t back = random() % std::min(count, style.pool);
        return style.relative && random() % 2 == 0 ? fmt::format("-{}", back + 1) : std::to_string(count - back);
    };
    for (std::size_t part = 0; part < parts; ++part) {
        for (std::size_t i = 0; i < 300; ++i, ++count) {
            text += "v" + number() + number() + number() + style.line_end;
            text += "vt" + number() + number() + style.line_end;
            text += "vn" + number() + number() + number() + style.line_end;
        }
        if (part >= parts / 2) text += fmt::format("usemtl m{}{}", random() % 3, style.line_end);
        for (std::size_t corner = 0; corner < 3 * 500; ++corner) {
            text += (corner % 3 == 0 ? "f " : " ") + index();
            if (style.texcoords || style.normals) text += "/" + (style.texcoords ? index() : "");
            if (style.normals) text += "/" + index();
            if (corner % 3 == 2) text += style.line_end;
        }
    }
    return text;
}

void append_item(std::vector<float>& words, const std::vector<float>& list, int index, int size) {
    if (index >= 0) words.insert(words.end(), list.begin() + size * index, list.begin() + size * (index + 1));
}

/// The documented vertices, by the obvious method.
Mesh reference_mesh(const tinyobj::ObjReader& reader, const VertexLayout& layout) {
    std::map<std::array<int, 4>, std::uint32_t> seen;
    std::vector<float> words;
    Buffer<std::uint32_t> indices;
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        for (std::size_t i = 0; i < shape.mesh.indices.size(); ++i) {
            const tinyobj::index_t& corner = shape.mesh.indices[i];
            const std::array key{corner.vertex_index, corner.texcoord_index, corner.normal_index,
                                 shape.mesh.material_ids[i / 3]};
            const auto [entry, is_new] = seen.try_emplace(key, static_cast<std::uint32_t>(seen.size()));
            indices.push_back(entry->second);
            if (!is_new) continue;
            append_item(words, reader.GetAttrib().vertices, corner.vertex_index, 3);
            append_item(words, reader.GetAttrib().normals, corner.normal_index, 3);
            append_item(words, reader.GetAttrib().texcoords, corner.texcoord_index, 2);
        }
    }
    Mesh mesh = test::mesh_of(layout, words);
    mesh.indices = indices;
    return mesh;
}

/// The red of each triangle's material, or -1.
std::vector<float> reference_reds(const tinyobj::ObjReader& reader) {
    std::vector<float> reds;
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        for (const int id : shape.mesh.material_ids) reds.push_back(id < 0 ? -1 : reader.GetMaterials()[id].diffuse[0]);
    }
    return reds;
}

std::vector<float> reds_of(const Mesh& mesh) {
    std::vector<float> reds;
    for (const Subset& subset : mesh.info.subsets) {
        reds.resize((subset.first_index + subset.index_count) / 3, subset.material ? subset.material->diffuse[0] : -1);
    }
    return reds;
}

/// The vertices, or the error and its line.
std::string outcome(const std::string& obj) {
    std::string text;
    const Error error = test::error_from([&] {
        Findings warnings;
        const Mesh mesh = load(*read_obj(InputFile("lines.obj", obj), {}, warnings));
        text.assign(reinterpret_cast<const char*>(mesh.vertices.data()), mesh.vertices.size());
    });
    return text + error.message() + std::to_string(error.location().line);
}

}  // namespace

TEST_CASE("random models of several chunks are read as tinyobjloader reads them", "[obj]") {
    const std::vector<Style> styles{{},
                                    {.texcoords = true, .normals = true, .line_end = "\r\n"},
                                    {.texcoords = true, .relative = true},
                                    {.normals = true, .line_end = " \n", .pool = 40}};
    const test::ScratchFolder folder;
    folder.write("made.mtl", "newmtl m0\nKd 0.25 0 0\nnewmtl m1\nKd 0.5 0 0\nnewmtl m2\nKd 1 0 0\n");
    std::mt19937 random(1);
    for (const Style& style : styles) {
        CAPTURE(style.texcoords, style.normals);
        const std::filesystem::path path = folder.write("made.obj", random_obj(style, 16, random));
        tinyobj::ObjReader reader;
        REQUIRE(reader.ParseFromFile(path.string()));
        const Fvf fvf{Fvf::xyz | (style.normals ? Fvf::normal : 0) | Fvf::tex(style.texcoords ? 1 : 0)};
        const Mesh expected = reference_mesh(reader, VertexLayout{fvf});

        for (const std::size_t threads : {1, 3}) {
            with_threads(threads, [&] {
                Findings warnings;
                const auto stream = open_mesh(path, {}, warnings);
                const Mesh mesh = load(*stream);
                CHECK(warnings.empty());
                CHECK(mesh.info.layout == expected.info.layout);
                CHECK((mesh.vertices == expected.vertices));
                CHECK((mesh.indices == expected.indices));
                CHECK((reds_of(mesh) == reference_reds(reader)));
                CHECK(stream->material_runs() == stream_of(mesh)->material_runs());
            });
        }
    }
}

TEST_CASE("a line among many of one shape is judged as it would be alone", "[obj]") {
    std::string positions;
    for (int i = 0; i < 99; ++i) positions += fmt::format("v {0} 0 0\nvn {0} 0 0\nvt {0} 0\n", i);
    const std::string face = "f 10/11/12 13/14/15 16/17/18\n";
    const std::string run = positions + face + face + face + face + face;
    const std::string no_run = positions + face + "\n\n\n\n";
    for (std::size_t place = 0; place < face.size(); ++place) {
        for (const char byte : std::string_view("09/ -:#\r\\x\xb1")) {
            std::string changed = face;
            changed[place] = byte;
            CAPTURE(changed);
            CHECK((outcome(run + changed) == outcome(no_run + changed)));
        }
    }
}

TEST_CASE("a line that follows one of its kind is judged as it would be alone", "[obj]") {
    const std::string line = GENERATE("v -1.25 20.5 3.125\n", "vn  1.5 -0.0 3.\r\n", "vt 0.25 -1234567.12345678\r");
    const std::string keyword = line.substr(0, line.find(' '));
    // A comment after the first line keeps the second out of a batch.
    const std::string comment = "#" + line.substr(line.find_first_of("\r\n"));
    const std::array lines{comment + line, line + comment};
    const std::string others = keyword == "v" ? "" : "v 0 0 0\n";
    const std::string corner =
        std::map<std::string, std::string>{{"v", "{}"}, {"vt", "1/{}"}, {"vn", "1//{}"}}.at(keyword);
    const std::string face = fmt::format(fmt::runtime(fmt::format("\nf {0} {0} {0}\n", corner)), 1, 2, -1);
    for (std::size_t place = 0; place < line.size(); ++place) {
        for (const char byte : std::string_view("09/ -+.e:#\n\r\t\\xv\xb1")) {
            std::string changed = line;
            changed[place] = byte;
            CAPTURE(changed);
            const std::string rest = fmt::format("{}{}{}{}", changed, line, others, face);
            CHECK((outcome(lines.front() + rest) == outcome(lines.back() + rest)));
        }
    }
}

}  // namespace vbproc
