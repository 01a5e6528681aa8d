#include "vbproc/commands/process.h"

#include "batch_options.h"
#include "commands/commands.h"
#include "shared_options.h"

namespace vbproc::app {

Command process_command() {
    Command command{
        .name = "process",
        .summary = "Run the fixed-function pipeline on meshes, and write their XYZRHW dumps",
        .description =
            "A dump is replaced whole or not at all, and one that would not change keeps its time stamp. One bad mesh "
            "does not stop the others.",
        .examples = {
            {"One mesh, with a camera that frames it", "vbproc process model.obj -s state.json --fit -o model.vbd"},
            {"Look at the vertices, unlit",
             "vbproc process model.obj --fit --set render_states.LIGHTING=false -o - -f text"},
            {"A raw vertex buffer into a given destination",
             "vbproc process vb.bin --src-fvf XYZ+NORMAL+TEX1 -s state.json --dest-fvf 0x144 -o out.raw"},
            {"A folder in CI",
             "vbproc process assets -s state.json --out-dir dumps --report junit --report-file report.xml"}}};
    ProcessOptions& options = command.runs(run_process);
    add_input_options(command, options.batch);
    command.group = "Dumps";
    command.option("-o,--output", "FILE", options.output, "Where the dump of a single mesh goes; - is stdout");
    command.option("--out-dir", "DIR", options.out_dir, "Where dumps go; a folder's tree is mirrored. Default: here");
    add_format_option(command, options.format);
    command.flag("--write-indices", options.write_indices, "Write a raw index buffer beside each dump, as .ib");
    add_batch_options(command, options.batch);
    return command;
}

}  // namespace vbproc::app
