#include "commands/commands.h"

namespace vbproc::app {

std::vector<Command> all_commands() {
    std::vector<Command> commands;
    commands.push_back(process_command());
    commands.push_back(check_command());
    commands.push_back(fvf_command());
    commands.push_back(inspect_command());
    commands.push_back(diff_command());
    commands.push_back(explain_command());
    commands.push_back(preview_command());
    commands.push_back(state_command());
    commands.push_back(rules_command());
    commands.push_back(audit_command());
    commands.push_back(extract_command());
    return commands;
}

}  // namespace vbproc::app
