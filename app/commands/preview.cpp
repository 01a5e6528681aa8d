#include "vbproc/commands/preview.h"

#include <fmt/core.h>

#include <charconv>

#include "commands/commands.h"
#include "shared_options.h"

namespace vbproc::app {
namespace {

PictureSize parse_picture_size(const std::string& text) {
    const auto side = [&](std::size_t first, std::size_t last) {
        std::uint32_t pixels = 0;
        const auto [stop, error] = std::from_chars(text.data() + first, text.data() + last, pixels);
        if (error != std::errc{} || stop != text.data() + last || pixels == 0 || pixels > max_picture_side) {
            throw Error{
                fmt::format("'{}' is not a picture size", text),
                {},
                fmt::format("write WIDTHxHEIGHT, such as 800x600, with 1 to {} pixels a side", max_picture_side)};
        }
        return pixels;
    };
    const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
    return {side(0, cross), side(std::min(cross + 1, text.size()), text.size())};
}

}  // namespace

Command preview_command() {
    Command command{
        .name = "preview",
        .summary = "Draw the processed vertices as a PNG",
        .description =
            "Triangles are depth-tested and Gouraud-shaded, with specular and fog; a mesh with none is "
            "drawn as points. A dump needs no state.",
        .examples = {{"See what a state does to a mesh", "vbproc preview model.obj -s state.json -o model.png"},
                     {"Draw a dump's edges", "vbproc preview model.vbd --wireframe -o edges.png"},
                     {"Check generated coordinates", "vbproc preview model.obj -s chrome.json --checker 1 -o uv.png"}}};
    PreviewOptions& options = command.runs(run_preview);
    command.argument("MESH", options.mesh, "A mesh to process, or a dump");
    command.option("-o,--output", "FILE", options.output,
                   "The picture; - is stdout. Default: the mesh's name with .png");
    command.custom("--size", "WxH", "Scale the picture to this size; default: the viewport's",
                   [&options](const std::string& text) { options.style.size = parse_picture_size(text); });
    command.flag("--wireframe", options.style.wireframe, "Draw the triangles' edges");
    command.option("--checker", "SET", options.style.checker_set, "Lay a checker on this texcoord set of the dump");
    command.flag("--smooth", options.style.smooth, "Smooth the edges with 9 samples a pixel");
    add_state_options(command, options.state);
    add_call_options(command, options.call);
    add_source_options(command, options.source);
    add_report_options(command, options.report);
    return command;
}

}  // namespace vbproc::app
