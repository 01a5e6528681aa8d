#include "diagnose/wording.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "core/words.h"

namespace vbproc {

std::string rounded_text(double value, int digits) {
    if (std::isnan(value)) return "nan";
    const std::string text = fmt::format("{:.{}g}", value + 0.0, digits);
    return text.contains("e+") && std::abs(value) < 1e9 ? fmt::format("{:.0f}", value) : text;
}

std::string tuple_text(std::span<const float> values, int digits) {
    std::string text;
    for (const float value : values) text.append(text.empty() ? "" : ", ").append(rounded_text(value, digits));
    return fmt::format("({})", text);
}

std::string short_type_name(DeclType type) {
    return type == DeclType::d3dcolor ? "argb" : to_lower(to_string(type));
}

std::string type_at_offset(const VertexElement& element) {
    return fmt::format("{}@{}", short_type_name(element.type), element.offset);
}

std::string clip_code_words(ClipCode code, std::string_view conjunction) {
    constexpr std::array<std::string_view, 6> sides{"left of the view", "right of the view",     "above the view",
                                                    "below the view",   "before the near plane", "past the far plane"};
    std::vector<std::string> words;
    for (std::size_t bit = 0; bit < sides.size() + max_clip_planes; ++bit) {
        if ((code >> bit & 1) == 0) continue;
        words.push_back(bit < sides.size() ? std::string(sides[bit])
                                           : fmt::format("behind clip plane {}", bit - sides.size()));
    }
    return listed(words, conjunction);
}

std::string_view light_type_word(LightType type) {
    constexpr std::array<std::string_view, 3> words{"point", "spot", "directional"};
    return words.at(std::to_underlying(type) - 1);
}

std::string_view texgen_words(TexGen mode) {
    constexpr std::array<std::string_view, 4> words{"the camera-space normal", "the camera-space position",
                                                    "the reflection vector", "sphere-map coordinates"};
    return words.at(std::to_underlying(mode) - 1);
}

std::string world_key(std::size_t index) {
    return index == 0 ? "world" : fmt::format("world{}", index);
}

}  // namespace vbproc
