#include "help.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string_view>

namespace vbproc::app {
namespace {

constexpr std::size_t help_width = 100;

/// `words` after `start`, broken into lines that begin at `indent`.
std::string wrapped(std::string start, std::string_view words, std::size_t indent) {
    std::string text = std::move(start);
    if (indent != 0 && text.size() + 2 > indent) text += '\n';
    std::size_t line_start = text.ends_with('\n') ? text.size() : 0;
    while (!words.empty()) {
        const std::string_view word = words.substr(0, words.find(' '));
        words.remove_prefix(std::min(word.size() + 1, words.size()));
        if (text.size() - line_start > indent) {
            const bool fits = text.size() - line_start + 1 + word.size() <= help_width;
            text += fits ? ' ' : '\n';
            if (!fits) line_start = text.size();
        }
        text.resize(std::max(text.size(), line_start + indent), ' ');
        text += word;
    }
    return text + '\n';
}

std::string option_lines(const Option& option) {
    constexpr std::size_t help_column = 26;
    return wrapped((option.names.starts_with("--") ? "      " : "  ") + option_label(option), option_help(option),
                   help_column);
}

std::string options_and_examples(const Command& command) {
    std::string text;
    std::string_view group;
    for (const Option& option : command.options) {
        if (option.group != group) text += fmt::format("\n{}:\n", group = option.group);
        text += option_lines(option);
    }
    if (!command.examples.empty()) text += "\nExamples:";
    for (const Example& example : command.examples)
        text += fmt::format("\n  # {}\n  {}\n", example.purpose, example.line);
    return text;
}

}  // namespace

std::string usage_of(const Command& command) {
    std::string usage = "vbproc " + command.name;
    for (const Option& option : command.options) {
        const std::string value = option.value_name + (option.repeatable ? "..." : "");
        if (option.names.empty()) {
            usage += option.required ? ' ' + value : " [" + value + ']';
        } else if (option.required) {
            usage += ' ' + option.name() + ' ' + value;
        }
    }
    return usage + " [OPTIONS]";
}

std::string option_label(const Option& option) {
    std::string label = option.name();
    if (option.names.empty()) return label;
    if (!option.names.starts_with("--")) label.insert(0, option.names.substr(0, 2) + ", ");
    return option.value_name.empty() ? label : label + ' ' + option.value_name;
}

std::string option_help(const Option& option) {
    std::string help = option.help;
    if (!option.choices.empty()) help = fmt::format("{}. {}", fmt::join(option.choices, ", "), help);
    if (option.repeatable && !option.names.empty()) help += " (repeatable)";
    return help;
}

std::string program_help(const Command& program, std::span<const Command> commands) {
    std::string text = program.summary + "\n\nUsage: vbproc COMMAND [OPTIONS]\n\nCommands:\n";
    for (const Command& command : commands) text += wrapped("  " + command.name, command.summary, 12);
    return text + options_and_examples(program) + '\n' + wrapped("", program.description, 0);
}

std::string command_help(const Command& command) {
    std::string text = fmt::format("{}\n\nUsage: {}\n", command.summary, usage_of(command));
    if (!command.description.empty()) text += '\n' + wrapped("", command.description, 0);
    return text + options_and_examples(command);
}

}  // namespace vbproc::app
