#include "vbproc/commands/state.h"

#include "commands/commands.h"
#include "shared_options.h"

namespace vbproc::app {

Command state_command() {
    Command command{
        .name = "state",
        .summary = "Print the effective render state, a commented starter, or a JSON Schema",
        .description =
            "With -s or --set, it prints the merged state as a file that loads again to the same result. With neither, "
            "it prints a starter.",
        .examples = {{"Start a render state of your own", "vbproc state > state.json"},
                     {"See what two files and an override add up to, and where each setting comes from",
                      "vbproc state -s base.json -s night.json --set lights.0.range=5 --only-changes --origins"},
                     {"Let an editor complete and check state files", "vbproc state --schema > state.schema.json"}}};
    StateCommandOptions& options = command.runs(run_state);
    command.flag("--only-changes", options.only_changes, "Leave out what has the device's default");
    command.flag("--origins", options.origins, "Say in a comment where each setting was written");
    command.flag("--schema", options.schema, "Print a JSON Schema of state files");
    add_state_file_options(command, options.state);
    add_report_options(command, options.report);
    return command;
}

}  // namespace vbproc::app
