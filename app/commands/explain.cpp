#include "vbproc/commands/explain.h"

#include "commands/commands.h"
#include "shared_options.h"

namespace vbproc::app {

Command explain_command() {
    Command command{.name = "explain",
                    .summary = "Follow one vertex through every stage, with each light's share",
                    .description = "It watches the stages that `process` runs, so its last values are the dump's.",
                    .examples = {{"Ask why a vertex is black", "vbproc explain model.obj -s state.json --vertex 12"},
                                 {"Get every value with all its digits",
                                  "vbproc explain model.obj -s state.json --vertex 12 --report json"}}};
    ExplainOptions& options = command.runs(run_explain);
    command.argument("MESH", options.mesh, "The mesh that holds the vertex");
    command.option("--vertex", "N", options.vertex, "The vertex's number in the mesh, from 0; default: the first");
    add_state_options(command, options.state);
    add_call_options(command, options.call);
    add_source_options(command, options.source);
    add_report_options(command, options.report);
    return command;
}

}  // namespace vbproc::app
