#include "vbproc/commands/extract.h"

#include "commands/commands.h"
#include "shared_options.h"

namespace vbproc::app {

Command extract_command() {
    Command command{
        .name = "extract",
        .summary = "Turn one call of an apitrace capture into a mesh and a state",
        .description =
            "It writes mesh.vbd and state.json; and, where the capture holds them, the runtime's own result as "
            "expected.vbd and the destination's earlier contents as dest.vbd. It never replaces a file.",
        .examples = {{"Make a test case of a draw", "vbproc extract game.trace --call 1234 -o case"}}};
    ExtractOptions& options = command.runs(run_extract);
    command.argument("TRACE", options.capture, "A capture of a Direct3D 9 program");
    command.option("--call", "N", options.call, "A ProcessVertices or fixed-function draw; see `audit --list`")
        .required = true;
    command.option("-o,--output", "DIR", options.folder, "The folder for the files").required = true;
    add_report_options(command, options.report);
    return command;
}

}  // namespace vbproc::app
