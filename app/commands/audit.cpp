#include "vbproc/commands/audit.h"

#include "commands/commands.h"
#include "shared_options.h"

namespace vbproc::app {

Command audit_command() {
    Command command{
        .name = "audit",
        .summary = "Find broken buffer, lock, Reset and FVF rules in an apitrace capture",
        .description =
            "The capture is read as a stream, in Snappy, gzip, Brotli or zstd form. Each call is judged by its "
            "arguments, whatever it returned.",
        .examples = {{"Look for faults", "vbproc audit game.trace"},
                     {"Fail a CI job on warnings too",
                      "vbproc audit game.trace --strict --report junit --report-file audit.xml"},
                     {"Find a call to extract", "vbproc audit game.trace --list"}}};
    AuditOptions& options = command.runs(run_audit);
    command.argument("TRACE", options.capture, "A capture of a Direct3D 9 program");
    command.flag("--list", options.list, "Judge nothing, and list the calls that extract takes");
    add_ci_report_options(command, options.report);
    return command;
}

}  // namespace vbproc::app
