// The text around a destination's findings: the layouts side by side, the FVF to use, and how to draw from it.
#include <fmt/core.h>

#include <algorithm>

#include "core/columns.h"
#include "core/fvf_order.h"
#include "core/words.h"
#include "diagnose/wording.h"
#include "pipeline/causes.h"
#include "vbproc/diagnose.h"

namespace vbproc {
namespace {

/// One column of the comparison. Either side may lack the element.
struct ComparedElement {
    const VertexElement* given = nullptr;
    const VertexElement* required = nullptr;

    [[nodiscard]] const VertexElement& either() const { return given ? *given : *required; }
};

/// A position of either kind has the same column.
FvfRank column_rank(VertexElement element) {
    if (element.usage == DeclUsage::positiont) element.usage = DeclUsage::position;
    return fvf_rank(element);
}

std::vector<ComparedElement> pair_up(const VertexLayout& given, const VertexLayout& required) {
    const auto rank = [](const ComparedElement& column) { return column_rank(column.either()); };
    std::vector<ComparedElement> columns;
    columns.reserve(given.elements.size());
    for (const VertexElement& element : given.elements) columns.push_back({.given = &element});
    for (const VertexElement& element : required.elements) {
        auto place = std::ranges::lower_bound(columns, column_rank(element), {}, rank);
        if (place == columns.end() || rank(*place) != column_rank(element)) place = columns.emplace(place);
        place->required = &element;
    }
    return columns;
}

std::string comparison_cell(const VertexElement* element) {
    if (!element) return "-";
    const bool xyzw = element->usage == DeclUsage::position && element->type == DeclType::float4;
    return xyzw ? "xyzw@0" : type_at_offset(*element);
}

/// How much of the column to underline: a missing or forbidden element whole, else a type that differs.
/// Offsets that differ are only a consequence.
std::size_t mark_width(const ComparedElement& column, const OutputPlan& plan) {
    const std::size_t whole = comparison_cell(&column.either()).size();
    if (!column.given) return whole;
    if (column.required) {
        const bool same = column.given->type == column.required->type && column.given->usage == column.required->usage;
        return same ? 0 : short_type_name(column.required->type).size();
    }
    switch (column.given->usage) {
        case DeclUsage::psize:
        case DeclUsage::color:
            return 0;
        case DeclUsage::texcoord:
            return plan.copying && !plan.remapped ? whole : 0;
        default:
            return whole;
    }
}

std::string index_note(const OutputPlan& plan, const RenderState& state) {
    std::vector<std::string> changes;
    std::vector<std::string> unchanged;
    for (std::size_t stage = 0; stage < plan.texcoord_index.size(); ++stage) {
        const std::optional<std::uint32_t> wanted = plan.texcoord_index[stage];
        if (!wanted) continue;
        const std::uint32_t now = state.stages[stage].texcoord_index.value_or(stage);
        if (now == *wanted) {
            unchanged.push_back(fmt::format("stage {} stays {}", stage, now));
        } else {
            changes.push_back(fmt::format("stage {}'s {}to {} (now {})", stage,
                                          changes.empty() ? "D3DTSS_TEXCOORDINDEX " : "", *wanted,
                                          now > 0xffff ? fmt::format("{:#x}", now) : std::to_string(now)));
        }
    }
    if (changes.empty()) return {};
    return fmt::format("before drawing it, set {}{}{}", listed(changes), unchanged.empty() ? "" : "; ",
                       listed(unchanged));
}

std::string transform_note(std::uint32_t stage, const TextureStage& settings) {
    if ((settings.transform_flags & TextureStage::projected) != 0) {
        return fmt::format(
            "stage {}'s matrix is applied, but not the divide: keep its D3DTSS_TEXTURETRANSFORMFLAGS at "
            "COUNT{}|PROJECTED",
            stage, settings.transform_count());
    }
    return fmt::format(
        "stage {}'s matrix is applied: draw with its D3DTSS_TEXTURETRANSFORMFLAGS at DISABLE (now COUNT{})", stage,
        settings.transform_count());
}

Cause cause_of(const VertexElement& element, const OutputPlan& plan, const VertexLayout& source,
               const RenderState& state) {
    if (element.usage == DeclUsage::color) {
        return element.usage_index == 0 ? diffuse_cause(plan, state) : specular_cause(plan, state);
    }
    if (element.usage != DeclUsage::texcoord) return {{}, "always: screen x, y, z and rhw"};
    Cause cause = set_cause(element.usage_index, plan, source, state);
    if (const auto stage = plan.sets[element.usage_index].stage) {
        cause.reason = fmt::format("stage {}: {}", *stage, cause.reason);
    }
    return cause;
}

}  // namespace

std::string compare_layouts(Fvf given, const OutputPlan& plan) {
    const VertexLayout given_layout{given};
    const VertexLayout required_layout{plan.required};
    const std::size_t width = fmt::format("{:#x}", given.code() | plan.required.code()).size();
    const auto start_row = [&](const char* title, Fvf fvf) {
        return TableRow{title, fmt::format("{:#0{}x}", fvf.code(), width), std::to_string(fvf.stride())};
    };
    const bool bad_bits = given.has(Fvf::reserved | Fvf::lastbeta_ubyte4 | Fvf::lastbeta_d3dcolor) ||
                          given.texcoord_count() > max_texcoord_sets;
    std::vector<TableRow> rows{{"", "code", "stride"},
                               start_row("given", given),
                               start_row("required", plan.required),
                               {"", std::string(bad_bits ? width : 0, '^'), ""}};
    bool marked = bad_bits;
    for (const ComparedElement& column : pair_up(given_layout, required_layout)) {
        const std::size_t mark = mark_width(column, plan);
        marked = marked || mark != 0;
        rows[0].push_back(element_name(column.either()));
        rows[1].push_back(comparison_cell(column.given));
        rows[2].push_back(comparison_cell(column.required));
        rows[3].emplace_back(mark, '^');
    }
    if (!marked) rows.pop_back();
    return aligned_columns(rows);
}

std::string destination_help(const OutputPlan& plan) {
    return fmt::format("create the buffer with {:#x}, {} bytes a vertex:\n        {}", plan.required.code(),
                       plan.required.stride(), to_c_expression(plan.required));
}

std::vector<std::string> drawing_notes(const OutputPlan& plan, const RenderState& state) {
    if (!plan.remapped) return {};
    std::vector<std::string> notes;
    if (std::string note = index_note(plan, state); !note.empty()) notes.push_back(std::move(note));
    for (const PlannedSet& set : plan.sets) {
        if (set.transformed) notes.push_back(transform_note(*set.stage, state.stages[*set.stage]));
    }
    return notes;
}

std::vector<Requirement> requirements(const OutputPlan& plan, const VertexLayout& source, const RenderState& state) {
    std::vector<Requirement> required;
    for (const VertexElement& element : VertexLayout{plan.required}.elements) {
        Cause cause = cause_of(element, plan, source, state);
        required.push_back({element, std::move(cause.reason), std::move(cause.location)});
    }
    return required;
}

std::string requirements_table(const std::vector<Requirement>& required) {
    std::vector<TableRow> rows;
    rows.reserve(required.size());
    for (const Requirement& item : required) {
        const std::string place = to_string(item.location);
        rows.push_back({element_name(item.element), type_at_offset(item.element),
                        place.empty() ? item.reason : fmt::format("{} ({})", item.reason, place)});
    }
    return aligned_columns(rows);
}

}  // namespace vbproc
