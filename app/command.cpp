#include "command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <cmath>

#include "vbproc/spelling.h"

namespace vbproc::app {

std::string Option::name() const {
    return names.empty() ? value_name : names.substr(names.find("--"));
}

std::uint64_t parse_whole_number(const std::string& text, std::uint64_t most) {
    const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    const char* const end = text.data() + text.size();
    std::uint64_t value = 0;
    const auto [stop, error] =
        std::from_chars(text.data() + (is_hexadecimal ? 2 : 0), end, value, is_hexadecimal ? 16 : 10);
    if (error != std::errc{} || stop != end || value > most) {
        throw Error{fmt::format("'{}' is not a whole number from 0 to {}", text, most)};
    }
    return value;
}

void parse_value(const std::string& text, std::string& value) {
    value = text;
}

void parse_value(const std::string& text, std::filesystem::path& value) {
    if (text.empty()) throw Error{"the path is empty"};
    value = text;
}

void parse_value(const std::string& text, double& value) {
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc{} || stop != end || std::isnan(value)) {
        throw Error{fmt::format("'{}' is not a number", text), {}, "write it as 0.001 or 1e-3"};
    }
}

std::size_t parse_choice(const std::string& text, const std::vector<std::string>& choices) {
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if (equal_ignoring_case(text, choices[index])) return index;
    }
    throw Error{fmt::format("'{}' is not one of {}", text, fmt::join(choices, ", "))};
}

Option& Command::flag(std::string names, bool& target, std::string help) {
    return custom(std::move(names), "", std::move(help), [&target](const std::string&) { target = true; });
}

Option& Command::custom(std::string names, std::string value_name, std::string help,
                        std::function<void(const std::string&)> set) {
    return options.emplace_back(Option{.names = std::move(names),
                                       .value_name = std::move(value_name),
                                       .help = std::move(help),
                                       .group = group,
                                       .set = std::move(set)});
}

}  // namespace vbproc::app
