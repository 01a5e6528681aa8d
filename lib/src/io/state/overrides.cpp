#include "io/state/overrides.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "core/splitting.h"
#include "core/words.h"
#include "io/json/slips.h"
#include "io/json/syntax.h"
#include "io/text/numbers.h"

namespace vbproc {
namespace {

/// Also as JSON does not spell it: +1, 1., .5.
bool is_decimal_number(std::string_view text) {
    float value = 0;
    return text.find_first_not_of("+-.0123456789eE") == std::string_view::npos &&
           scan_float(text.data(), text.data() + text.size(), value) == text.data() + text.size();
}

JsonNode override_value(const std::shared_ptr<const JsonSource>& source, std::string_view text) {
    if (text.find_first_of("[{\"") == 0 || is_json_literal(text)) return parse_json(source, text);
    if (is_decimal_number(text)) return {.kind = JsonNode::Kind::number, .spelling = text, .source = source};
    return {.kind = JsonNode::Kind::string, .text = std::string(text), .spelling = text, .source = source};
}

JsonNode& part_called(JsonNode& node, const JsonNode& step) {
    if (node.is_array() && parse_dword(step.key)) {
        if (position_of(step) < node.children.size()) return node.children[position_of(step)];
        throw Error{fmt::format("there is no item {} in this list of {}", step.key, node.children.size()),
                    step.key_location(), "items are numbered from 0"};
    }
    for (JsonNode& member : node.children) {
        if (name_key(member.key) == name_key(step.key)) return member;
    }
    // Arguments are added to, so that a mistyped one is reported as that; a builder is replaced.
    const bool holds_arguments = node.is_object() && node.children.size() > 1;
    if (!holds_arguments) node.children.clear();
    node.kind = JsonNode::Kind::object;
    node.spelling = node.key_spelling = step.key_spelling;
    node.source = step.source;
    return node.children.emplace_back(step);
}

}  // namespace

Override parse_override(const std::string& argument) {
    const auto source = std::make_shared<const JsonSource>("--set", std::string(argument), 0);
    const std::string_view text = source->text();
    const std::size_t equals = std::min(text.find('='), text.size());
    const std::string_view path = trim(text.substr(0, equals));
    const std::string_view value = trim(text.substr(std::min(equals + 1, text.size())));

    Override change;
    for (const std::string_view name : split_at(path, ".[]")) {
        if (name.empty()) continue;
        change.steps.push_back(
            {.is_member = true, .key = std::string(name), .spelling = name, .key_spelling = name, .source = source});
    }
    if (change.steps.empty() || value.empty()) {
        throw Error{fmt::format("{} is not PATH=VALUE", in_quotes(argument)), source->locate(text),
                    "write one such as render_states.LIGHTING=false or lights.1.range=5; null restores the default"};
    }
    if (change.steps.size() > max_json_depth) {
        throw Error{fmt::format("a path is limited to {} parts", max_json_depth), source->locate(path)};
    }
    change.value = override_value(source, value);
    change.value.is_member = true;
    change.value.key = path;
    change.value.key_spelling = path;
    return change;
}

std::size_t position_of(const JsonNode& step) {
    if (const auto position = parse_dword(step.key)) return *position;
    throw Error{fmt::format("{} is no position in a list", in_quotes(step.key)), step.key_location(),
                "items are numbered from 0, as in lights.0.range"};
}

bool holds_builders(const JsonNode& node) {
    return node.is_object() || std::ranges::any_of(node.children, &JsonNode::is_object);
}

void replace_part(JsonNode& node, std::span<const JsonNode> steps, const JsonNode& value) {
    JsonNode* part = &node;
    for (const JsonNode& step : steps) part = &part_called(*part, step);
    *part = value;
    part->key = steps.back().key;
}

}  // namespace vbproc
