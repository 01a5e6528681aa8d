#include "vbproc/commands/rules.h"

#include "commands/commands.h"
#include "shared_options.h"

namespace vbproc::app {

Command rules_command() {
    Command command{.name = "rules",
                    .summary = "List the rules, or say what one means and how to fix it",
                    .examples = {{"List them all", "vbproc rules"},
                                 {"Look up the id at the end of a finding", "vbproc rules fvf-texcoord-size"}}};
    RulesOptions& options = command.runs(run_rules);
    command.argument("ID", options.id, "A rule, as a finding names it");
    command.flag("--markdown", options.markdown, "Print every rule in full, as Markdown");
    add_report_options(command, options.report);
    return command;
}

}  // namespace vbproc::app
