#include "vbproc/commands/process.h"

#include "jobs/batch/batch_run.h"

namespace vbproc {

ExitStatus run_process(const ProcessOptions& options, Console& console) {
    if (options.batch.inputs.empty() && !options.batch.manifest) {
        throw Error{"there is no mesh to process", {}, "name a file, a folder or an @list, or give --manifest"};
    }
    Job job("process", options.batch.report, console);
    const WorkList work = list_work(options.batch, options.out_dir.value_or(""), job);
    return run_batch(options.batch, work, plan_dumps(options, work, job), job);
}

}  // namespace vbproc
