#include "io/gltf/requirements.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/words.h"

namespace vbproc::gltf {
namespace {

/// Quantisation is read; the others only change textures, shading and lights, which no vertex holds.
bool can_meet(std::string_view extension) {
    constexpr std::array prefixes{"KHR_mesh_quantization", "KHR_materials_", "KHR_texture_",
                                  "EXT_texture_",          "MSFT_texture_",  "KHR_lights_punctual"};
    return std::ranges::any_of(prefixes, [&](const char* prefix) { return extension.starts_with(prefix); });
}

}  // namespace

void require_version(std::string_view version, const Location& where) {
    if (version == "2" || version.starts_with("2.")) return;
    throw Error{fmt::format("this is glTF version {}, and vbproc reads version 2", in_quotes(version)), where,
                "export it again as glTF 2.0"};
}

void require_version(const JsonNode& asset) {
    const auto members = asset.as_object();
    const auto version = std::ranges::find(members, "version", &JsonNode::key);
    if (version == members.end()) throw Error{"'version' is missing here in 'asset'", asset.location()};
    require_version(version->is_string() ? version->text : version->spelling, version->location());
}

void require_extensions(const JsonNode& extensions_required) {
    for (const JsonNode& item : extensions_required.as_array()) {
        const std::string& name = item.as_string();
        if (can_meet(name)) continue;
        throw Error{fmt::format("the model requires the extension {}, which vbproc does not have", in_quotes(name)),
                    item.location(),
                    name.ends_with("_compression") ? "export it again with mesh compression (Draco, meshopt) off"
                                                   : "export it again without that extension"};
    }
}

}  // namespace vbproc::gltf
