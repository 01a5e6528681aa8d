#include "batch_options.h"

#include "shared_options.h"

namespace vbproc::app {
namespace {

Shard parse_shard(const std::string& text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos)
        throw Error{"'" + text + "' is not a share", {}, "write 2/4 for the second of four"};
    Shard shard;
    parse_value(text.substr(0, slash), shard.index);
    parse_value(text.substr(slash + 1), shard.count);
    return shard;
}

}  // namespace

void add_input_options(Command& command, BatchOptions& options) {
    command.group = "Inputs";
    command.argument("MESH", options.inputs, "A file, a folder, or @list with a path on each line");
    command.option("--manifest", "FILE", options.manifest, "A JSON list of jobs: inputs, state, dest_fvf, out_dir");
    command.custom("--shard", "I/N", "Do only the I-th of N stable shares of the inputs, from 1",
                   [&options](const std::string& text) { options.shard = parse_shard(text); });
}

void add_batch_options(Command& command, BatchOptions& options) {
    add_state_options(command, options.state);
    add_call_options(command, options.call);
    add_source_options(command, options.source);
    command.group = "Build systems";
    command.option("--depfile", "FILE", options.depfile, "Write the files that were read as Make rules");
    command.option("--depfile-target", "FILE", options.depfile_target, "Make that one rule, for this target");
    add_ci_report_options(command, options.report);
}

}  // namespace vbproc::app
