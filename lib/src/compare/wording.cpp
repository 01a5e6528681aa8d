#include "compare/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>
#include <utility>

#include "compare/element_comparer.h"
#include "core/rules/differences.h"
#include "core/words.h"

namespace vbproc {
namespace {

std::string layout_in_words(const VertexLayout& layout) {
    if (const std::optional<Fvf> fvf = layout.fvf()) return fmt::format("{} ({:#x})", to_string(*fvf), fvf->code());
    const auto elements = std::views::transform(layout.elements, [](const VertexElement& element) {
        return fmt::format("{} {}@{}", element_name(element), to_string(element.type), element.offset);
    });
    return fmt::format("({})", fmt::join(elements, ", "));
}

std::vector<std::string> elements_only_in(const VertexLayout& layout, const VertexLayout& other) {
    std::vector<std::string> names;
    for (const VertexElement& element : layout.elements) {
        if (other.find(element.usage, element.usage_index)) continue;
        names.push_back(element.usage == DeclUsage::positiont ? "a screen position" : element_name(element));
    }
    return names;
}

std::string value_in_words(const ElementDifference& difference, const Vec4& value) {
    if (is_packed_color(difference.element)) {
        return fmt::format("{:#010x}", pack_color({value[0] / 255, value[1] / 255, value[2] / 255, value[3] / 255}));
    }
    if (difference.components == 1) return fmt::format("{}", value[0]);
    return fmt::format("({})", fmt::join(std::span{value}.first(difference.components), ", "));
}

std::string amount_in_words(const ElementDifference& difference) {
    const DifferingVertex& worst = difference.worst;
    const DeclUsage usage = difference.element.usage;
    if (is_packed_color(difference.element)) {
        constexpr std::array channels{"red", "green", "blue", "alpha"};
        return fmt::format("by {:g}/255 in {}", worst.amount, channels.at(worst.component));
    }
    std::string part{std::string_view{usage == DeclUsage::texcoord ? "uvwq" : "xyzw"}[worst.component]};
    if (usage == DeclUsage::positiont && worst.component == 3) part = "rhw";
    if (usage == DeclUsage::blendweight || usage == DeclUsage::blendindices) {
        part = fmt::format("item {}", worst.component);
    }
    const std::string where = difference.components == 1 ? "" : " in " + part;
    if (std::isinf(worst.amount)) return "with an infinity or NaN" + where;
    return worst.amount == 0 ? "by the sign of a zero" + where : fmt::format("by {:.4g}{}", worst.amount, where);
}

std::string texcoord_indices_in_words(const TexcoordIndices& indices) {
    std::vector<std::string> stages;
    for (const auto& index : indices) stages.push_back(index ? std::to_string(*index) : "null");
    return fmt::format("[{}]", fmt::join(stages, ", "));
}

}  // namespace

Finding DifferenceWording::finding(const Rule& rule, std::string message) const {
    return {.rule = &rule, .message = std::move(message), .location = {.file = b.name}};
}

std::string DifferenceWording::in_vertices(std::size_t count) const {
    const std::size_t compared = std::min(a.mesh.vertex_count(), b.mesh.vertex_count());
    return fmt::format("in {} of {}", count, counted(compared, "vertex", "vertices"));
}

Finding DifferenceWording::layouts() const {
    const VertexLayout& in_a = a.mesh.info().layout;
    const VertexLayout& in_b = b.mesh.info().layout;
    Finding result =
        finding(rules::diff_fvf, fmt::format("the {} is {}, but {} in {}", in_a.fvf() && in_b.fvf() ? "FVF" : "layout",
                                             layout_in_words(in_b), layout_in_words(in_a), a.name));
    const auto note_only = [&](const std::string& name, const std::vector<std::string>& elements) {
        if (!elements.empty()) result.notes.push_back(fmt::format("only {} has {}", name, listed(elements)));
    };
    note_only(a.name, elements_only_in(in_a, in_b));
    note_only(b.name, elements_only_in(in_b, in_a));
    return result;
}

Finding DifferenceWording::vertex_counts() const {
    return finding(rules::diff_count,
                   fmt::format("it has {}, but {} has {}", counted(b.mesh.vertex_count(), "vertex", "vertices"), a.name,
                               a.mesh.vertex_count()));
}

Finding DifferenceWording::element(const ElementDifference& difference) const {
    Finding result = finding(rules::diff_element, fmt::format("{} differs {}", element_name(difference.element),
                                                              in_vertices(difference.vertex_count)));
    const DifferingVertex& worst = difference.worst;
    result.notes.push_back(fmt::format("the worst is vertex {}, {}: {} in {}, {} in {}", worst.vertex,
                                       amount_in_words(difference), value_in_words(difference, worst.a), a.name,
                                       value_in_words(difference, worst.b), b.name));
    for (const DifferingVertex& pair : difference.first) {
        if (pair.vertex == worst.vertex) continue;
        result.notes.push_back(fmt::format("vertex {}: {} against {}", pair.vertex, value_in_words(difference, pair.a),
                                           value_in_words(difference, pair.b)));
    }
    for (const DifferenceCause& cause : difference.causes) add_cause(cause, difference.vertex_count, result);
    return result;
}

void DifferenceWording::add_cause(const DifferenceCause& cause, std::size_t differing, Finding& finding) const {
    const auto say = [&](const std::string& pattern, std::string_view help) {
        const std::string share = cause.vertex_count == differing ? "every one" : std::to_string(cause.vertex_count);
        finding.notes.push_back(differing == 1 ? pattern : fmt::format("in {} of them, {}", share, pattern));
        if (finding.help.empty()) finding.help = help;
    };
    using Kind = DifferenceCause::Kind;
    switch (cause.kind) {
        case Kind::a_in_clip_space:
        case Kind::b_in_clip_space: {
            const bool in_a = cause.kind == Kind::a_in_clip_space;
            return say(fmt::format("the vertex is off screen, and is in clip space in {} but projected in {}",
                                   (in_a ? a : b).name, (in_a ? b : a).name),
                       "with CLIPPING on, Direct3D leaves such vertices in clip space; "
                       "--set render_states.CLIPPING=false projects them all");
        }
        case Kind::half_pixel:
            return say(
                fmt::format("{} is shifted by half a pixel: ({}, {})", b.name, cause.x, cause.y),
                "Direct3D 9 has pixel centres at whole numbers; later versions, OpenGL and Vulkan have them at .5");
        case Kind::y_flipped:
            return say(
                fmt::format("y is flipped: one side has {}y", cause.y == 0 ? "-" : fmt::format("{} - ", cause.y)),
                "in Direct3D, y points up in clip space and down on the screen; OpenGL's window y points up");
        case Kind::v_flipped:
            return say(fmt::format("v is flipped: one side has {}v", cause.y == 0 ? "-" : "1 - "),
                       "Direct3D has v = 0 at the top of a texture, OBJ and OpenGL at the bottom; see --flip-v");
        case Kind::z_negated:
            return say("z is negated", "Direct3D is left-handed, and OBJ and glTF are right-handed; see --flip-z");
        case Kind::red_blue_swapped:
            return say("red and blue are swapped",
                       "a D3DCOLOR is 0xAARRGGBB, so its bytes in memory are B, G, R, A and not R, G, B, A");
    }
}

Finding DifferenceWording::clip_codes(const ItemTally<ClipCode>& tally) const {
    Finding result = finding(rules::diff_clip, "clip differs " + in_vertices(tally.count));
    for (const auto& pair : tally.first) {
        result.notes.push_back(
            fmt::format("vertex {}: {:#x} in {}, {:#x} in {}", pair.number, pair.a, a.name, pair.b, b.name));
    }
    return result;
}

Finding DifferenceWording::triangle_counts() const {
    return finding(rules::diff_indices,
                   fmt::format("its indices make {}, but those of {} make {}",
                               counted(b.mesh.index_count() / 3, "triangle"), a.name, a.mesh.index_count() / 3));
}

Finding DifferenceWording::triangles(const TriangleTally& tally) const {
    Finding result = finding(rules::diff_indices, fmt::format("the indices differ in {} of {}", tally.count,
                                                              counted(a.mesh.index_count() / 3, "triangle")));
    for (const auto& pair : tally.first) {
        result.notes.push_back(fmt::format("triangle {}: ({}) in {}, ({}) in {}", pair.number, fmt::join(pair.a, ", "),
                                           a.name, fmt::join(pair.b, ", "), b.name));
    }
    if (tally.reversed == tally.count) result.help = "the winding is reversed; see --flip-winding";
    return result;
}

Finding DifferenceWording::texcoord_indices() const {
    const auto words = [](const ComparedSide& side) {
        return texcoord_indices_in_words(side.mesh.info().texcoord_index.value_or(TexcoordIndices{}));
    };
    return finding(rules::diff_texcoord_index,
                   fmt::format("texcoord_index is {}, but {} in {}", words(b), words(a), a.name));
}

}  // namespace vbproc
