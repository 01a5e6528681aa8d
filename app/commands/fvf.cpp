#include "vbproc/commands/fvf.h"

#include "commands/commands.h"
#include "shared_options.h"

namespace vbproc::app {

Command fvf_command() {
    Command command{
        .name = "fvf",
        .summary = "Decode or encode an FVF: flags, offsets, stride, C struct, vertex declaration",
        .description = "The text is a C header, ready to paste or to redirect into a file.",
        .examples = {{"Decode a code from a debugger", "vbproc fvf 0x1c4"},
                     {"Encode flags", "vbproc fvf XYZ+NORMAL+TEX1"},
                     {"List the codes that a stride may mean", "vbproc fvf --stride 32"},
                     {"Find a declaration's FVF, or learn why it has none", "vbproc fvf --src-decl layout.json"}}};
    FvfOptions& options = command.runs(run_fvf);
    command.argument("CODE", options.code, "A number such as 0x1c4, or flags joined by |, + or a comma");
    command.option("--stride", "N", options.stride, "List the likely codes with N bytes a vertex");
    command.option("--src-decl", "FILE", options.declaration, "Describe this JSON list of D3DVERTEXELEMENT9s");
    add_report_options(command, options.report);
    return command;
}

}  // namespace vbproc::app
