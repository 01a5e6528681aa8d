#include "io/gltf/gltf_reader.h"

#include <limits>
#include <utility>

#include "core/words.h"
#include "io/gltf/buffers.h"
#include "io/gltf/nodes.h"

namespace vbproc {
namespace {

void parse_outline(gltf::Document& document, const Location& file) {
    std::string json = std::move(document.outline.json);
    // tinygltf takes fewer than four characters for a mistake.
    json += "  ";
    if (json.size() > std::numeric_limits<unsigned>::max()) throw Error{"the JSON is past the limit of 4 GiB", file};
    std::string error;
    std::string ignored;
    if (!tinygltf::TinyGLTF{}.LoadASCIIFromString(&document.model, &error, &ignored, json.data(),
                                                  static_cast<unsigned>(json.size()), "", tinygltf::NO_REQUIRE)) {
        constexpr std::size_t longest_cause = 200;
        throw Error{"the glTF is not valid: " + std::string(trim(error).substr(0, longest_cause)), file};
    }
}

}  // namespace

std::unique_ptr<MeshStream> read_gltf(const InputFile& file, const ReadOptions& options, Findings& warnings) {
    ExpansionLimit limit{file.location(), file.size()};
    const gltf::Container container = gltf::open_container(file);
    gltf::Document document{.outline = gltf::outline_of(file.location(), container.json.text(), limit)};
    parse_outline(document, file.location());
    document.buffers = gltf::load_buffers(document.outline, container, file, options, limit);
    return merge_scene(gltf::read_scene(document, limit, warnings), limit, file.location(), warnings);
}

}  // namespace vbproc
