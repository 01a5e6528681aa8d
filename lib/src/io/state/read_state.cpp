#include "io/json/node.h"
#include "io/mesh_formats.h"
#include "io/state/layers.h"
#include "vbproc/state_io.h"

namespace vbproc {
namespace {

JsonNode read_state_file(const InputFile& file) {
    if (has_model_extension(file.path())) {
        throw Error{"this is a mesh, not a render state", file.location(),
                    "the mesh goes before -s, and a JSON file after it"};
    }
    // Ten times what a state can use, so that a large JSON file given by mistake is refused at once.
    constexpr JsonLimit limit{200'000,
                              "a render state has at most 256 lights, 256 world matrices, 8 stages and 6 clip planes"};
    return read_json(file, limit);
}

}  // namespace

RenderState read_state(std::span<const std::filesystem::path> files, std::span<const std::string> overrides,
                       Findings& warnings) {
    StateLayers layers;
    for (const std::filesystem::path& file : files) layers.add_file(read_state_file(InputFile{file}));
    for (const std::string& argument : overrides) layers.add_override(parse_override(argument));
    return layers.state(warnings);
}

RenderState parse_state(const std::string& text, const std::string& name, Findings& warnings) {
    StateLayers layers;
    layers.add_file(read_state_file(InputFile{name, text}));
    return layers.state(warnings);
}

}  // namespace vbproc
