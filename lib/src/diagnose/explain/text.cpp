// An explanation for people. Values on the way are rounded; those that are written have all their digits.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "core/wide_math.h"
#include "core/words.h"
#include "diagnose/explain/forms.h"
#include "diagnose/wording.h"
#include "pipeline/causes.h"

namespace vbproc {
namespace {

using Rows = std::vector<TableRow>;

std::string place_text(std::span<const float> values) {
    return tuple_text(values, 6);
}

Rows source_rows(const Explanation& explanation) {
    Rows rows;
    for (const VertexElement& element : explanation.source_layout.elements) {
        rows.push_back({element_name(element), element.usage == DeclUsage::color
                                                   ? color_text(element, explanation.source)
                                                   : place_text(values_of(element, explanation.source))});
    }
    return rows;
}

std::string clip_code_text(const Explanation& explanation) {
    const ClipCode code = explanation.trace.clip_code;
    if (!explanation.state.clipping) return "none, as CLIPPING is off";
    return code == 0 ? "0: inside the view" : fmt::format("{:#x}: {}", code, clip_code_words(code));
}

Rows position_rows(const Explanation& explanation) {
    const VertexTrace& trace = explanation.trace;
    if (explanation.plan.pretransformed) {
        return {{"screen", place_text(trace.stored) + ": the source is XYZRHW, so it is neither moved nor lit"},
                {"clip code", clip_code_text(explanation)}};
    }
    Rows rows;
    if (explanation.state.vertex_blend == VertexBlend::tweening) {
        rows.push_back({"tweened", fmt::format("{} at TWEENFACTOR {}", place_text(trace.position),
                                               rounded_text(explanation.state.tween_factor))});
    }
    const auto terms = std::views::transform(trace.blend, [](const BlendTerm& term) {
        return fmt::format("{} * {}", rounded_text(term.weight), world_key(term.matrix));
    });
    if (!terms.empty()) rows.push_back({"blend", fmt::format("{}", fmt::join(terms, " + "))});
    rows.push_back({"world", place_text(std::span{trace.world}.first(trace.world[3] == 1 ? 3 : 4))});
    rows.push_back({"camera", place_text(trace.camera)});
    rows.push_back({"clip", place_text(trace.clip)});
    rows.push_back({"clip code", clip_code_text(explanation)});
    rows.push_back({"screen", (trace.clip_code & clip_bits::frustum) != 0
                                  ? "none: a vertex outside the frustum is stored in clip space"
                                  : fmt::format("{}, rhw {}", place_text(std::span{trace.stored}.first(3)),
                                                rounded_text(trace.stored[3], 6))});
    return rows;
}

Rows direction_rows(const Explanation& explanation) {
    const VertexTrace& trace = explanation.trace;
    const RenderState& state = explanation.state;
    const auto generates = [&](TexGen mode) {
        return std::ranges::count(explanation.plan.sets, mode, &PlannedSet::texgen) > 0;
    };
    const bool reflects = generates(TexGen::reflection) || generates(TexGen::sphere_map);
    if (!trace.lighting && !reflects && !generates(TexGen::normal)) return {};

    std::string normal = fmt::format("{}, of length {}{}", tuple_text(trace.camera_normal),
                                     rounded_text(length(widen(trace.camera_normal))),
                                     state.normalize_normals ? " after NORMALIZENORMALS" : "");
    if (!explanation.source_layout.find(DeclUsage::normal)) normal = "(0, 0, 0), as the source has no normals";
    Rows rows{{"normal N", normal}};
    if (reflects || (trace.lighting && state.specular_enabled)) {
        rows.push_back({"to eye E", tuple_text(trace.to_eye) + (state.local_viewer ? "" : ", as LOCALVIEWER is off")});
    }
    return rows;
}

Rows fog_rows(const Explanation& explanation) {
    if (!explanation.trace.fog) return {};
    const FogState& fog = explanation.state.fog;
    const std::string mode = fog.vertex_mode == FogMode::linear
                                 ? fmt::format("LINEAR from {} to {}", rounded_text(fog.start), rounded_text(fog.end))
                                 : fmt::format("{} with density {}", fog.vertex_mode == FogMode::exp ? "EXP" : "EXP2",
                                               rounded_text(fog.density));
    return {{"distance", fmt::format("{}, {}", rounded_text(explanation.trace.fog->distance, 6),
                                     fog.range_based ? "from the eye (RANGEFOGENABLE)" : "along the camera's z")},
            {"factor", fmt::format("{} by {}; 1 is clear, and it is stored as SPECULAR's alpha",
                                   rounded_text(explanation.trace.fog->factor), mode)}};
}

std::string input_set_text(const Explanation& explanation, std::uint32_t set) {
    const VertexElement* input = find_input_set(explanation.source_layout, set);
    return input ? fmt::format("the source's set {}, {}", set, tuple_text(values_of(*input, explanation.source)))
                 : fmt::format("zeros, as the source has no set {}", set);
}

void add_generated_rows(const Explanation& explanation, const TexcoordTrace& trace, Rows& rows) {
    const PlannedSet& set = explanation.plan.sets[trace.set];
    const std::string name = fmt::format("stage {}", *set.stage);
    if (set.texgen == TexGen::passthru) {
        rows.push_back({name, "reads " + input_set_text(explanation, set.input_set)});
    } else {
        rows.push_back({name, fmt::format("generates {}, {}", texgen_words(set.texgen),
                                          tuple_text(std::span{trace.input}.first(3)))});
    }
    if (set.transformed) {
        rows.push_back(
            {"", fmt::format("multiplies {} by texture{}, whose rows are", tuple_text(trace.input), *set.stage)});
        for (const Vec4& row : explanation.state.texture_matrices[*set.stage].rows) {
            rows.push_back({"", "  " + tuple_text(row)});
        }
    }
    const bool projected = (explanation.state.stages[*set.stage].transform_flags & TextureStage::projected) != 0;
    rows.push_back({"", fmt::format("writes {} to set {}{}", tuple_text(std::span{trace.output}.first(set.size)),
                                    trace.set, projected ? "; PROJECTED divides only when drawing" : "")});
}

Rows stage_rows(const Explanation& explanation) {
    const RenderState& state = explanation.state;
    Rows rows;
    for (std::size_t stage = 0; stage < state.stages.size(); ++stage) {
        const std::string name = fmt::format("stage {}", stage);
        const std::optional<std::uint32_t> set = explanation.plan.texcoord_index[stage];
        if (!set) {
            rows.push_back({name, state.stages[stage].has_texture ? "does nothing: COLOROP DISABLE has ended the chain"
                                                                  : "does nothing: it has no texture"});
        } else if (const TexcoordTrace* trace = trace_of_set(explanation, *set)) {
            add_generated_rows(explanation, *trace, rows);
        } else {
            rows.push_back(
                {name, fmt::format("reads {}; it is drawn from set {}",
                                   input_set_text(explanation, state.stages[stage].input_set(stage)), *set)});
        }
    }
    return rows;
}

Rows point_size_rows(const Explanation& explanation) {
    if (!explanation.plan.point_scale) return {};
    if (!explanation.trace.point_size) return {{"scaled", "not computed, as the destination has no PSIZE"}};
    const PointState& point = explanation.state.point;
    const VertexElement* own = explanation.source_layout.find(DeclUsage::psize);
    return {
        {"size", own ? rounded_text(values_of(*own, explanation.source)[0]) + ", the vertex's own"
                     : rounded_text(point.size) + ", from POINTSIZE"},
        {"scaled", fmt::format("{} pixels at distance {}, within {} to {}", rounded_text(*explanation.trace.point_size),
                               rounded_text(length(widen(explanation.trace.camera))), rounded_text(point.size_min),
                               rounded_text(point.size_max))}};
}

Rows written_rows(const Explanation& explanation) {
    const std::span<const std::byte> written = explanation.written;
    Rows rows;
    for (const VertexElement& element : explanation.dest_layout.elements) {
        const std::string value = element.usage == DeclUsage::color
                                      ? color_text(element, written)
                                      : fmt::format("({})", fmt::join(values_of(element, written), ", "));
        rows.push_back({element_name(element), fmt::format("{}, {}", value, filling_word(explanation, element))});
    }
    constexpr std::size_t bytes_in_a_row = 32;
    for (std::size_t first = 0; first < written.size(); first += bytes_in_a_row) {
        rows.push_back({first == 0 ? "bytes" : "",
                        hex_bytes(written.subspan(first, std::min(bytes_in_a_row, written.size() - first)), " ")});
    }
    return rows;
}

}  // namespace

std::string to_text(const Explanation& explanation) {
    // One table, so that all sections line up. A row of one cell is a heading.
    Rows table;
    const auto add_section = [&](const std::string& heading, const Rows& rows) {
        if (rows.empty()) return;
        table.push_back({(table.empty() ? "" : "\n") + heading});
        for (const TableRow& row : rows) table.push_back({"  " + row[0], row[1]});
    };
    add_section("source", source_rows(explanation));
    add_section("position", position_rows(explanation));
    add_section("directions in camera space", direction_rows(explanation));
    if (explanation.trace.lighting) {
        add_section("lighting", lighting_rows(explanation));
    } else if (!explanation.plan.pretransformed) {
        add_section("lighting", {{"LIGHTING", "off, so no light or material counts"}});
    }
    add_section("fog", fog_rows(explanation));
    add_section("texture stages", stage_rows(explanation));
    add_section("point size", point_size_rows(explanation));
    add_section("written as " + to_string(explanation.dest_layout.fvf().value_or(Fvf{})), written_rows(explanation));
    return aligned_columns(table, "");
}

}  // namespace vbproc
