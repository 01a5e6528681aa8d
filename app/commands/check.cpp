#include "vbproc/commands/check.h"

#include "batch_options.h"
#include "commands/commands.h"

namespace vbproc::app {

Command check_command() {
    Command command{
        .name = "check",
        .summary = "Derive the destination FVF and the texcoord remapping, and judge a given destination",
        .description = "It writes no dump. With --src-fvf or --src-decl it needs no mesh.",
        .examples = {{"Which destination is needed, and why", "vbproc check model.obj -s state.json"},
                     {"Why ProcessVertices rejects a buffer",
                      "vbproc check --src-fvf XYZ+NORMAL+TEX1 -s state.json --dest-fvf 0x144"},
                     {"Annotate a pull request",
                      "vbproc check assets -s state.json --strict --report sarif --report-file vbproc.sarif"}}};
    CheckOptions& options = command.runs(run_check);
    add_input_options(command, options.batch);
    add_batch_options(command, options.batch);
    return command;
}

}  // namespace vbproc::app
