#include "io/gltf/container.h"

#include <fmt/core.h>

#include <utility>

#include "core/bytes.h"
#include "core/words.h"
#include "io/gltf/requirements.h"
#include "io/text/text_file.h"

namespace vbproc::gltf {
namespace {

constexpr std::size_t glb_header_size = 12;
constexpr std::size_t chunk_header_size = 8;

Container open_glb(const InputFile& file) {
    const std::string header = file.head(glb_header_size);
    if (header.size() < glb_header_size) throw Error{"the file is cut off in its GLB header", file.location()};
    require_version(std::to_string(load_as<std::uint32_t>(&header[4])), file.location());
    const std::size_t length = load_as<std::uint32_t>(&header[8]);
    if (length > file.size()) {
        throw Error{fmt::format("the file is cut off: it has {} of its {} bytes", file.size(), length),
                    file.location()};
    }

    const ByteRange whole = read_bytes(file);
    std::optional<ByteRange> json;
    std::optional<ByteRange> binary;
    for (std::size_t at = glb_header_size; at + chunk_header_size <= length && !binary;) {
        const std::size_t size = load_as<std::uint32_t>(whole.bytes.get() + at);
        const std::string_view type = whole.text().substr(at + 4, 4);
        if (size > length - at - chunk_header_size) {
            throw Error{fmt::format("the chunk at byte {} runs past the end of the file", at), file.location()};
        }
        at += chunk_header_size;
        if (type == "JSON" && !json) json = whole.part(at, size);
        if (type == std::string_view{"BIN\0", 4}) binary = whole.part(at, size);
        at += size;
    }
    if (!json) throw Error{"the GLB does not start with a JSON chunk", file.location()};
    // The padding should be spaces, but some exporters write zeros.
    json->size = json->text().find_last_not_of('\0') + 1;
    return {*json, binary};
}

}  // namespace

ByteRange read_bytes(const InputFile& file) {
    return {share_bytes(file.read_all()), file.size()};
}

Container open_container(const InputFile& file) {
    if (file.size() == 0) throw Error{"the file is empty", file.location()};
    if (file.head(4) == "glTF") return open_glb(file);
    Container container{read_bytes(as_utf8(file))};
    if (equal_ignoring_case(file.path().extension().string(), ".glb") &&
        !trim(container.json.text()).starts_with('{')) {
        throw Error{"this is not a GLB file: it does not start with 'glTF'", file.location()};
    }
    return container;
}

}  // namespace vbproc::gltf
