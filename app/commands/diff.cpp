#include "vbproc/commands/diff.h"

#include "commands/commands.h"
#include "shared_options.h"

namespace vbproc::app {

Command diff_command() {
    Command command{
        .name = "diff",
        .summary = "Compare two dumps, or two folders of dumps",
        .description =
            "The two may have any formats that can be read. Floats agree if they differ by at most the absolute "
            "tolerance plus the relative one times the larger. NaN equals NaN.",
        .examples = {{"A port's vertex buffer against the reference", "vbproc diff reference.vbd port.raw"},
                     {"Allow colours to round differently", "vbproc diff a.json b.csv --color-tol 1"},
                     {"Golden dumps in CI", "vbproc diff golden dumps --report junit --report-file diff.xml"}}};
    DiffOptions& options = command.runs(run_diff);
    command.argument("A", options.a, "A dump, or a folder of dumps: the reference");
    command.argument("B", options.b, "The same for the other side");
    command.option("--fvf", "FVF", options.fvf, "The layout of a raw side; default: that of the other side");
    command.group = "Tolerances";
    Tolerances& tolerances = options.tolerances;
    command.option("--abs-tol", "X", tolerances.absolute, "Default: 1e-3 for screen x and y, else 1e-6");
    command.option("--screen-tol", "X", tolerances.screen, "In place of --abs-tol, for screen x and y alone");
    command.option("--rel-tol", "X", tolerances.relative, "Default: 1e-5");
    command.option("--color-tol", "STEPS", tolerances.color_steps, "Steps of 1/255 in each channel; default: 0");
    command.flag("--exact", tolerances.exact, "Compare bit for bit, whatever the tolerances");
    add_ci_report_options(command, options.report);
    return command;
}

}  // namespace vbproc::app
