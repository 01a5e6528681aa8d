// A command's definition, as plain data. The parser and the help are both made from it.
#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "vbproc/commands/console.h"

namespace vbproc::app {

struct Option {
    std::string names;       ///< "-s,--state"; empty for an argument that is known by its place.
    std::string value_name;  ///< "FILE"; empty for a flag.
    std::string help;
    std::string group;                 ///< The heading that it is listed under.
    std::vector<std::string> choices;  ///< Empty if the value is free.
    bool repeatable = false;
    bool required = false;
    /// Takes each value, and "" for a flag. Throws Error for a bad one.
    std::function<void(const std::string&)> set;

    /// "--state", or "MESH" for an argument.
    [[nodiscard]] std::string name() const;
};

struct Example {
    std::string purpose;
    std::string line;  ///< The whole command line.
};

// Each throws Error unless all of `text` is such a value. Whole numbers may be hexadecimal, with 0x.
[[nodiscard]] std::uint64_t parse_whole_number(const std::string& text, std::uint64_t most);
void parse_value(const std::string& text, std::string& value);
void parse_value(const std::string& text, std::filesystem::path& value);
void parse_value(const std::string& text, double& value);

template <std::integral T>
void parse_value(const std::string& text, T& value) {
    value = static_cast<T>(parse_whole_number(text, std::numeric_limits<T>::max()));
}
template <class T>
void parse_value(const std::string& text, std::optional<T>& value) {
    parse_value(text, value.emplace());
}
template <class T>
void parse_value(const std::string& text, std::vector<T>& values) {
    parse_value(text, values.emplace_back());
}

/// The place of `text` among `choices`, in any letter case. Throws Error.
[[nodiscard]] std::size_t parse_choice(const std::string& text, const std::vector<std::string>& choices);

/// Each of these functions binds a target, which must outlive the command, and returns the new option.
struct Command {
    std::string name;
    std::string summary;      ///< One line, for the list of commands.
    std::string description;  ///< Optional sentences for the command's own help.
    std::vector<Example> examples;
    std::vector<Option> options;
    std::function<ExitStatus(Console&)> run;
    std::string group = "Options";  ///< The heading of the options that are added from now on.

    /// Makes the command call `function`, and returns the options that it will get.
    template <class Options>
    Options& runs(ExitStatus (*function)(const Options&, Console&)) {
        const auto values = std::make_shared<Options>();
        run = [function, values](Console& console) { return function(*values, console); };
        return *values;
    }

    /// A vector makes the option repeatable.
    template <class T>
    Option& option(const std::string& names, const std::string& value_name, T& target, const std::string& help) {
        Option& added =
            custom(names, value_name, help, [&target](const std::string& text) { parse_value(text, target); });
        added.repeatable = requires { target.emplace_back(); };
        return added;
    }

    /// Known by its place. It is required unless the target is an optional or a vector, which takes all the rest.
    template <class T>
    Option& argument(const std::string& value_name, T& target, const std::string& help) {
        constexpr bool is_optional = requires { target.reset(); };
        Option& added = option("", value_name, target, help);
        added.required = !added.repeatable && !is_optional;
        return added;
    }

    /// `choices` names an enum's values, in order from 0. The target is that enum, or an optional of it.
    template <class Enum, class T>
    Option& choice(const std::string& names, const std::string& value_name, T& target,
                   const std::vector<std::string>& choices, const std::string& help) {
        Option& added = custom(names, value_name, help, [&target, choices](const std::string& text) {
            target = static_cast<Enum>(parse_choice(text, choices));
        });
        added.choices = choices;
        return added;
    }

    Option& flag(std::string names, bool& target, std::string help);
    /// For a value with a syntax of its own.
    Option& custom(std::string names, std::string value_name, std::string help,
                   std::function<void(const std::string&)> set);
};

}  // namespace vbproc::app
