#include "man_page.h"

#include <fmt/core.h>

#include <string_view>

#include "help.h"
#include "vbproc/version.h"

namespace vbproc::app {
namespace {

/// `text` as one line of roff that prints it as it is, and can be pasted into a shell.
std::string roff(std::string_view text) {
    std::string line = text.starts_with('.') ? "\\&" : "";
    for (const char letter : text) {
        switch (letter) {
            case '\\':
                line += "\\e";
                break;
            case '-':
                line += "\\-";
                break;
            case '\'':
                line += "\\(aq";
                break;
            case '`':
                line += "\\(ga";
                break;
            default:
                line += letter;
        }
    }
    return line + '\n';
}

std::string man_options(const Command& command) {
    std::string text;
    for (const Option& option : command.options) {
        text += ".TP\n\\fB" + roff(option_label(option)) + "\\fR" + roff(option_help(option));
    }
    return text;
}

std::string man_examples(const Command& command) {
    std::string text;
    for (const Example& example : command.examples) {
        text += ".PP\n" + roff(example.purpose + ':') + ".IP\n.EX\n" + roff(example.line) + ".EE\n";
    }
    return text;
}

std::string man_section(const Command& command) {
    std::string text = ".SS " + roff(usage_of(command)) + roff(command.summary);
    if (!command.description.empty()) text += ".PP\n" + roff(command.description);
    return text + man_options(command) + man_examples(command);
}

}  // namespace

std::string man_page(const Command& program, std::span<const Command> commands) {
    std::string text = fmt::format(".TH VBPROC 1 \"\" \"vbproc {}\"\n.nh\n.ad l\n", version());
    text += ".SH NAME\n" + roff("vbproc - Direct3D 9's ProcessVertices as a command");
    text += ".SH SYNOPSIS\n\\fBvbproc\\fR COMMAND [OPTIONS]\n";
    text += ".SH DESCRIPTION\n" + roff(program.summary) + ".PP\n" + roff(program.description);
    text += ".SH OPTIONS\n" + man_options(program);
    text += ".SH COMMANDS\n";
    for (const Command& command : commands) text += man_section(command);
    text += ".SH EXAMPLES\n" + man_examples(program);
    return text + ".SH SEE ALSO\nThe manual is installed in share/doc/vbproc, and the samples in share/vbproc.\n";
}

}  // namespace vbproc::app
