#include "io/state/layers.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "core/words.h"
#include "io/json/fields.h"
#include "io/state/names.h"
#include "io/state/setting_values.h"

namespace vbproc {

StateLayers::Place StateLayers::Place::member(const JsonNode& named) const {
    const Setting& found = find_setting(*setting, named);
    return {&found, path_within(path, found.name), item};
}

StateLayers::Place StateLayers::Place::list_item(std::size_t position, const Location& where) const {
    if (position >= setting->limit) {
        throw Error{fmt::format("{} {} is past the limit of {}", setting->noun, position,
                                counted(setting->limit, setting->noun)),
                    where, fmt::format("they are numbered from 0 to {}", setting->limit - 1)};
    }
    return {setting->members.data(), path_within(path, std::to_string(position)), position};
}

void StateLayers::add_file(const JsonNode& root) {
    if (!root.is_object())
        throw Error{"a render state is a JSON object", root.location(), "`vbproc state` prints one to start from"};
    merge_members({}, root.children);
}

void StateLayers::add_override(const Override& change) {
    const Location origin = change.value.whole_location();
    Place place;
    std::span<const JsonNode> steps = change.steps;
    for (; !steps.empty() && place.setting->is_container(); steps = steps.subspan(1)) {
        if (!change.value.is_null()) open(place, origin);
        const bool is_list = place.setting->kind == SettingKind::list;
        place = is_list ? place.list_item(position_of(steps[0]), steps[0].key_location()) : place.member(steps[0]);
    }
    if (steps.empty()) {
        merge(place, change.value);
        return;
    }
    // The path leads on, into a vector, a colour or a matrix.
    if (place.setting->kind < SettingKind::color) {
        throw Error{fmt::format("'{}' is one value, with no part {}", place.setting->name, in_quotes(steps[0].key)),
                    steps[0].key_location()};
    }
    JsonNode node = current_spelling(place, steps[0]);
    node.key = place.path;
    node.is_member = true;
    replace_part(node, steps, change.value);
    write(place, node, origin);
}

RenderState StateLayers::state(Findings& warnings) const {
    RenderState state;
    std::map<std::size_t, const Findings*> in_order;
    for (const auto& [path, written] : written_) {
        if (written.place.setting->set) written.place.setting->set(state, written.place.item, written.value);
        state.origins.emplace(path, written.origin);
        in_order.emplace(written.order, &written.warnings);
    }
    for (const auto& [order, found] : in_order) warnings.append_range(*found);
    return state;
}

void StateLayers::merge(const Place& place, const JsonNode& node) {
    if (node.is_null()) {
        erase(place);
    } else if (!place.setting->is_container()) {
        write(place, node, node.whole_location());
    } else if (place.setting->kind == SettingKind::group) {
        open(place, node.whole_location());
        merge_members(place, node.as_object());
    } else {
        open(place, node.whole_location());
        std::size_t position = 0;
        for (const JsonNode& item : node.as_array()) merge(place.list_item(position++, item.location()), item);
    }
}

void StateLayers::merge_members(const Place& group, std::span<const JsonNode> members) {
    std::map<const Setting*, const JsonNode*> seen;
    for (const JsonNode& member : members) {
        if (group.path.empty() && std::ranges::contains(state_annotations, member.key)) continue;
        const Place place = group.member(member);
        const auto [first, is_new] = seen.emplace(place.setting, &member);
        if (!is_new) throw name_given_twice(member, *first->second);
        merge(place, member);
    }
}

void StateLayers::open(const Place& container, const Location& origin) {
    if (!container.path.empty()) written_.try_emplace(container.path, Written{container, origin, count_++});
}

void StateLayers::write(const Place& place, const JsonNode& node, const Location& origin) {
    Written written{place, origin, count_++, node};
    written.value = read_setting(*place.setting, node, written.warnings);
    for (Finding& warning : written.warnings) warning.location = origin;
    written_.insert_or_assign(place.path, std::move(written));
}

void StateLayers::erase(const Place& place) {
    written_.erase(place.path);
    // '/' is the character after '.'.
    written_.erase(written_.lower_bound(place.path + '.'), written_.lower_bound(place.path + '/'));
}

JsonNode StateLayers::current_spelling(const Place& place, const JsonNode& step) const {
    const auto written = written_.find(place.path);
    if (written != written_.end() && holds_builders(written->second.node)) {
        const JsonNode& node = written->second.node;
        if (node.is_array() || !parse_dword(step.key)) return node;
    }
    // Positions count in the numbers as they are printed, however they were written.
    Findings ignored;
    const std::optional<SettingValue> value = place.setting->get(state(ignored), place.item);
    const SettingValue unlisted = place.setting->kind == SettingKind::matrix ? SettingValue{Matrix{}} : Vec4{};
    return parse_json(setting_json(*place.setting, value.value_or(unlisted)).one_line(), "--set");
}

}  // namespace vbproc
