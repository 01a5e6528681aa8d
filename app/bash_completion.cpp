#include "bash_completion.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

namespace vbproc::app {
namespace {

constexpr std::string_view completion_script = R"(# bash completion for vbproc, made by `vbproc --generate bash`.
_vbproc() {{
    local word command='' previous=$3 options words=''
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        case $word in {names}) command=$word && break ;; esac
    done
    # bash splits --option=value at the sign.
    [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    case $command in
{cases}    esac
    [[ $2 == -* ]] && words=$options
    [[ -z $command$words ]] && words='{words}'
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _vbproc vbproc
)";

/// Sets `options`, and `words` after an option that has choices.
std::string completion_case(const Command& command) {
    std::vector<std::string> names;
    std::string choices;
    for (const Option& option : command.options) {
        if (option.names.empty()) continue;
        names.push_back(option.name());
        if (option.choices.empty()) continue;
        std::string pattern = option.names;
        std::ranges::replace(pattern, ',', '|');
        choices += fmt::format("            [[ $previous == @({}) ]] && words='{}'\n", pattern,
                               fmt::join(option.choices, " "));
    }
    return fmt::format("        '{}')\n            options='{}'\n{}            ;;\n", command.name,
                       fmt::join(names, " "), choices);
}

}  // namespace

std::string bash_completion(const Command& program, std::span<const Command> commands) {
    std::vector<std::string> names;
    std::string cases = completion_case(program);
    for (const Command& command : commands) {
        names.push_back(command.name);
        cases += completion_case(command);
    }
    return fmt::format(completion_script, fmt::arg("names", fmt::join(names, " | ")), fmt::arg("cases", cases),
                       fmt::arg("words", fmt::join(names, " ")));
}

}  // namespace vbproc::app
