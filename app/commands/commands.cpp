#include "commands/commands.h"

namespace vbproc::app {

std::vector<Command> all_commands() {
    std::vector<Command> commands;
    // process, check, fvf, inspect, diff, explain, preview, state, rules, audit, extract:
    // commands.push_back(process_command());
    return commands;
}

}  // namespace vbproc::app
