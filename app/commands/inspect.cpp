#include "vbproc/commands/inspect.h"

#include "commands/commands.h"
#include "shared_options.h"

namespace vbproc::app {

Command inspect_command() {
    Command command{
        .name = "inspect",
        .summary = "Describe a mesh or a dump, convert it, or guess a raw buffer's layout",
        .description = "With -o or -f, its vertices are written as they are: nothing is transformed or lit.",
        .examples = {{"The layout, bounds, subsets and bones of a model", "vbproc inspect model.x"},
                     {"Look at a dump's vertices", "vbproc inspect model.vbd -f text"},
                     {"Convert a dump", "vbproc inspect model.vbd -o model.csv"},
                     {"Rank layouts for a ripped vertex buffer", "vbproc inspect vb.bin --guess"}}};
    InspectOptions& options = command.runs(run_inspect);
    command.argument("FILE", options.file, "A mesh, a dump or a raw vertex buffer");
    command.flag("--guess", options.guess, "Rank FVFs for a raw buffer by its bytes; heeds --stride and --offset");
    command.group = "Converting";
    command.option("-o,--output", "FILE", options.output, "Write the vertices there; - is stdout, as is -f alone");
    add_format_option(command, options.format);
    command.flag("--write-indices", options.write_indices, "Write a raw index buffer beside the output, as .ib");
    add_source_options(command, options.source);
    add_report_options(command, options.report);
    return command;
}

}  // namespace vbproc::app
