// The one file that includes CLI11, which is slow to compile.
#include "parser.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "vbproc/spelling.h"

namespace vbproc::app {
namespace {

std::string help_hint(const Command& command) {
    return fmt::format("see `vbproc {}{}--help`", command.name, command.name.empty() ? "" : " ");
}

void set_option(const Option& option, const std::string& value) {
    try {
        option.set(value);
    } catch (const Error& error) {
        throw Error{error.message(), {.file = option.name()}, error.help()};
    }
}

void declare(CLI::App& parser, const Option& option) {
    if (option.value_name.empty()) {
        parser.add_flag_callback(option.names, [&option] { set_option(option, ""); });
        return;
    }
    const CLI::callback_t take = [&option](const CLI::results_t& values) {
        if (values.size() > 1 && !option.repeatable) {
            throw Error{"this option is given more than once", {.file = option.name()}};
        }
        for (const std::string& value : values) set_option(option, value);
        return true;
    };
    parser.add_option(option.names, take)->type_name(option.value_name)->take_all();
}

Error unknown_option(const Command& command, const std::string& word) {
    const std::string typed = word.substr(0, word.find('='));
    std::vector<std::string> names;
    for (const Option& option : command.options) {
        if (!option.names.empty()) names.push_back(option.name());
    }
    return Error{fmt::format("unknown option '{}'", typed), {}, suggestion(typed, names) + help_hint(command)};
}

}  // namespace

std::string suggestion(const std::string& typed, const std::vector<std::string>& names) {
    const std::vector<std::string_view> candidates(names.begin(), names.end());
    const auto nearest = nearest_name(typed, candidates);
    return nearest ? fmt::format("did you mean {}? ", *nearest) : "";
}

std::vector<std::string> parse_options(const Command& command, std::vector<std::string> words, bool until_word) {
    CLI::App parser;
    parser.set_help_flag();
    parser.allow_extras()->prefix_command(until_word)->allow_windows_style_options(false);
    for (const Option& option : command.options) {
        if (!option.names.empty()) declare(parser, option);
    }
    const auto mark = until_word ? words.end() : std::ranges::find(words, "--");
    const std::vector<std::string> literal(mark == words.end() ? mark : mark + 1, words.end());
    try {
        parser.parse(std::vector<std::string>(std::make_reverse_iterator(mark), words.rend()));
    } catch (const CLI::ParseError& error) {
        for (const Option& option : command.options) {
            if (option.value_name.empty() || !std::string_view{error.what()}.starts_with(option.name() + ':')) continue;
            throw Error{fmt::format("{} needs a value: {}", option.name(), option.value_name), {}, help_hint(command)};
        }
        throw Error{error.what(), {}, help_hint(command)};
    }

    std::vector<std::string> rest = parser.remaining();
    for (const std::string& word : rest) {
        if (word.size() > 1 && word.starts_with('-')) throw unknown_option(command, word);
        if (until_word) break;
    }
    rest.append_range(literal);
    for (const Option& option : command.options) {
        // --help needs nothing else.
        if (option.required && !option.names.empty() && parser.count(option.name()) + parser.count("--help") == 0) {
            throw Error{
                fmt::format("{} needs {} {}", command.name, option.name(), option.value_name), {}, help_hint(command)};
        }
    }
    return rest;
}

void set_arguments(const Command& command, const std::vector<std::string>& words) {
    auto word = words.begin();
    for (const Option& option : command.options) {
        if (!option.names.empty()) continue;
        if (word == words.end() && option.required) {
            throw Error{
                fmt::format("{} needs the argument {}", command.name, option.value_name), {}, help_hint(command)};
        }
        while (word != words.end()) {
            set_option(option, *word++);
            if (!option.repeatable) break;
        }
    }
    if (word != words.end()) throw Error{fmt::format("one argument too many: '{}'", *word), {}, help_hint(command)};
}

}  // namespace vbproc::app
