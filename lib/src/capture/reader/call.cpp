#include "capture/reader/call.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace vbproc::capture {
namespace {

constexpr std::string_view scope_mark = "::";

std::string enumerator_text(const Value& value) {
    const auto found = std::ranges::find(*value.names, value.number, &NameTable::value_type::second);
    return found == value.names->end() ? std::to_string(static_cast<std::int64_t>(value.number))
                                       : ascii_name(found->first);
}

std::string bitmask_text(const Value& value) {
    std::string text;
    std::uint64_t rest = value.number;
    const auto add = [&](const std::string& flag) { text += (text.empty() ? "" : " | ") + flag; };
    for (const auto& [name, bits] : *value.names) {
        if (bits == 0 || (rest & bits) != bits) continue;
        add(ascii_name(name));
        rest &= ~bits;
    }
    if (rest != 0 || text.empty()) add(fmt::format("{:#x}", rest));
    return text;
}

std::string value_text(const Value& value) {
    switch (value.kind) {
        case ValueKind::absent:
            return "?";
        case ValueKind::null:
            return "NULL";
        case ValueKind::boolean:
            return value.number != 0 ? "true" : "false";
        case ValueKind::integer:
            return std::to_string(static_cast<std::int64_t>(value.number));
        case ValueKind::real:
            return fmt::format("{}", std::bit_cast<float>(static_cast<std::uint32_t>(value.number)));
        case ValueKind::text:
            return "\"...\"";
        case ValueKind::blob:
            return fmt::format("blob({})", value.number);
        case ValueKind::enumerator:
            return enumerator_text(value);
        case ValueKind::bitmask:
            return bitmask_text(value);
        case ValueKind::address:
            return fmt::format("{:#x}", value.number);
        case ValueKind::aggregate:
            break;
    }
    return "{...}";
}

}  // namespace

std::string_view Signature::interface_name() const {
    const std::size_t mark = name.find(scope_mark);
    return std::string_view{name}.substr(0, mark == std::string::npos ? 0 : mark);
}

std::string_view Signature::method_name() const {
    const std::size_t mark = name.find(scope_mark);
    return std::string_view{name}.substr(mark == std::string::npos ? 0 : mark + scope_mark.size());
}

std::string to_string(const CallRecord& call) {
    const std::vector<std::string>& names = call.signature->argument_names;
    std::string text = ascii_name(call.signature->name) + "(";
    for (std::size_t index = 0; index < std::min(names.size(), CallRecord::max_arguments); ++index) {
        const Value& value = call.argument(index);
        text += fmt::format("{}{} = {}{}", index == 0 ? "" : ", ", ascii_name(names[index]), value.indirect ? "&" : "",
                            value_text(value));
    }
    text += ")";
    if (!call.returned) return text + ", which never returned";
    return call.result.kind == ValueKind::absent ? text : text + " = " + value_text(call.result);
}

std::string ascii_name(std::string_view name) {
    std::string text{name.substr(0, 100)};
    std::ranges::replace_if(text, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    return text;
}

}  // namespace vbproc::capture
