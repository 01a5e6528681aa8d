#include "io/state/printer.h"

#include <optional>
#include <utility>

#include "io/state/setting_values.h"
#include "io/state/settings.h"

namespace vbproc {
namespace {

class StatePrinter {
public:
    StatePrinter(const RenderState& state, const StateStyle& style) : state_(state), style_(style) {}

    /// Empty if there is nothing to write.
    std::optional<JsonValue> print(const Setting& setting, const std::string& path, std::size_t item) {
        const std::optional<SettingValue> value = setting.get ? setting.get(state_, item) : SettingValue{};
        if (!value) return std::nullopt;
        const auto comment = style_.comments.find(path);
        // A light or a material means something by being there, and an item keeps the later ones in their places.
        const bool needed =
            comment != style_.comments.end() || setting.name.empty() || (setting.is_container() && setting.get);

        JsonValue json = setting.is_container() ? print_container(setting, path, item) : setting_json(setting, *value);
        if (!needed && (setting.is_container() ? json.empty() : is_left_out(setting, json, item))) return std::nullopt;
        if (comment != style_.comments.end()) json.comment(comment->second);
        return json;
    }

private:
    JsonValue print_container(const Setting& container, const std::string& path, std::size_t item) {
        if (container.set) container.set(defaults_, item, {});
        JsonValue json = container.kind == SettingKind::list ? JsonValue::array() : JsonValue::object();
        if (container.kind == SettingKind::list) {
            for (std::size_t position = 0; position < container.limit; ++position) {
                auto printed = print(container.members[0], path_within(path, std::to_string(position)), position);
                if (!printed) break;
                json.push(std::move(*printed));
            }
            return json;
        }
        for (const Setting& member : container.members) {
            if (auto printed = print(member, path_within(path, member.name), item))
                json.add(member.name, std::move(*printed));
        }
        return json;
    }

    bool is_left_out(const Setting& setting, const JsonValue& json, std::size_t item) const {
        const std::optional<SettingValue> usual = setting.get(defaults_, item);
        return style_.only_changes && usual && setting_json(setting, *usual) == json;
    }

    const RenderState& state_;
    const StateStyle& style_;
    RenderState defaults_;  ///< Gains each light, stage and material that the state has, with nothing set in it.
};

}  // namespace

JsonValue state_json(const RenderState& state, const StateStyle& style) {
    // A stage's default index is its own number, which only the list knows.
    RenderState shown = state;
    for (std::uint32_t stage = 0; stage < shown.stages.size(); ++stage) {
        std::optional<std::uint32_t>& index = shown.stages[stage].texcoord_index;
        index = index.value_or(stage);
        const bool has_comment = style.comments.contains("texture_stages." + std::to_string(stage) + ".TEXCOORDINDEX");
        if (style.only_changes && index == stage && !has_comment) index.reset();
    }
    return StatePrinter{shown, style}.print(state_settings(), "", 0).value_or(JsonValue::object());
}

}  // namespace vbproc
