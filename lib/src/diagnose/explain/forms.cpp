#include "diagnose/explain/forms.h"

#include <fmt/core.h>

#include <algorithm>

#include "pipeline/causes.h"

namespace vbproc {

const LightTrace* trace_of_light(const Explanation& explanation, std::size_t light) {
    const std::vector<LightTrace>& lights = explanation.trace.lighting->lights;
    const auto found = std::ranges::find(lights, light, &LightTrace::index);
    return found == lights.end() ? nullptr : &*found;
}

const TexcoordTrace* trace_of_set(const Explanation& explanation, std::size_t set) {
    const std::vector<TexcoordTrace>& sets = explanation.trace.texcoords;
    const auto found = std::ranges::find(sets, set, &TexcoordTrace::set);
    return found == sets.end() ? nullptr : &*found;
}

std::vector<float> values_of(const VertexElement& element, std::span<const std::byte> vertex) {
    const Vec4 values = read_element(element, vertex.data());
    return {values.begin(), values.begin() + component_count(element.type)};
}

std::string color_text(const VertexElement& element, std::span<const std::byte> vertex) {
    return fmt::format("{:#010x}", pack_color(read_element(element, vertex.data())));
}

std::string hex_bytes(std::span<const std::byte> bytes, std::string_view between_words) {
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        text += fmt::format("{}{:02x}", i > 0 && i % 4 == 0 ? between_words : "", std::to_integer<unsigned>(bytes[i]));
    }
    return text;
}

std::string_view filling_word(const Explanation& explanation, const VertexElement& element) {
    if (element.usage == DeclUsage::positiont && explanation.plan.pretransformed) return "copied";
    constexpr std::array<std::string_view, 4> words{"computed", "copied", "zeros", "kept"};
    return words.at(static_cast<std::size_t>(filling_of(element, explanation.plan, explanation.source_layout)));
}

}  // namespace vbproc
