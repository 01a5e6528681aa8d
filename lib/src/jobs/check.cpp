#include "vbproc/commands/check.h"

#include "jobs/batch/batch_run.h"

namespace vbproc {

ExitStatus run_check(const CheckOptions& options, Console& console) {
    Job job("check", options.batch.report, console);
    WorkList work = list_work(options.batch, {}, job);
    if (work.assets.empty() && !work.read_options.raw_layout) {
        throw Error{"there is no mesh to check", {}, "name one, or give its layout with --src-fvf or --src-decl"};
    }
    if (work.assets.empty()) work.assets.emplace_back();
    if (options.batch.call.dest) job.guard().add_input(*options.batch.call.dest);
    return run_batch(options.batch, work, {}, job);
}

}  // namespace vbproc
