#include "io/dump/csv_columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "core/rules/model_files.h"
#include "core/words.h"

namespace vbproc {
namespace {

std::string column_name(const FieldGroup& group, std::size_t component) {
    if (!group.element || !group.is_list) return group.name;
    const char axis = std::string_view{"xyzw"}[component];
    if (group.name == "position") {
        return component == 3 && group.element->usage == DeclUsage::positiont ? "rhw" : std::string{axis};
    }
    if (group.name == "normal") return {'n', axis};
    if (group.name == "blend_weights") return fmt::format("blend_weight{}", component);
    if (group.name == "blend_indices") return fmt::format("blend_index{}", component);
    if (group.element->usage == DeclUsage::texcoord) {
        return fmt::format("{}{}", std::string_view{"uvwq"}[component], group.element->usage_index);
    }
    return fmt::format("{}_{}", group.name, axis);
}

/// A header cell's name, as it is compared.
std::string column_key(std::string_view cell) {
    std::string key = name_key(trim(cell.substr(0, cell.find('('))));
    std::erase_if(key, [](char letter) { return letter == ' ' || letter == '-'; });
    if (key == "u" || key == "v") return key + '0';
    return key == "color" || key == "colour" ? "diffuse" : key;
}

/// Row numbers, as spreadsheets and data frames add them.
bool numbers_the_rows(std::string_view key) {
    constexpr std::array<std::string_view, 8> keys{"", "#", "id", "idx", "index", "row", "vertex", "unnamed:0"};
    return std::ranges::contains(keys, key);
}

/// The element that has such a column, with as many components as that column needs.
std::optional<VertexElement> element_with_column(const std::string& key) {
    for (VertexElement element : elements_numbered_like(key)) {
        for (const DeclType type : {DeclType::float1, DeclType::float2, DeclType::float3, DeclType::float4}) {
            element.type = type;
            const FieldGroup group = field_groups(implied_layout({element})).front();
            for (std::size_t component = 0; component < group.fields.size(); ++component) {
                if (name_key(column_name(group, component)) == key) return element;
            }
        }
    }
    return std::nullopt;
}

VertexLayout layout_of_names(std::span<const std::string_view> cells) {
    const bool pretransformed = std::ranges::contains(cells, "rhw", column_key);
    std::map<std::pair<DeclUsage, std::uint8_t>, VertexElement> widest;
    for (const std::string_view cell : cells) {
        std::optional<VertexElement> element = element_with_column(column_key(cell));
        if (!element) continue;
        if (pretransformed && element_name(*element) == "position") element->usage = DeclUsage::positiont;
        VertexElement& known = widest.try_emplace({element->usage, element->usage_index}, *element).first->second;
        known.type = std::max(known.type, element->type);
    }
    std::vector<VertexElement> elements;
    elements.reserve(widest.size());
    for (const auto& entry : widest) elements.push_back(entry.second);
    return implied_layout(std::move(elements));
}

template <class Enum>
std::optional<Enum> enum_named(std::string_view name, std::size_t count) {
    for (std::size_t number = 0; number < count; ++number) {
        if (equal_ignoring_case(name, to_string(static_cast<Enum>(number)))) return static_cast<Enum>(number);
    }
    return std::nullopt;
}

/// Adds what the brackets of `cell` declare, and says whether they made sense.
bool add_declared(std::string_view cell, VertexLayout& layout) {
    std::vector<std::string_view> words;
    for (std::string_view rest = cell.substr(cell.find('(') + 1); !rest.empty(); rest = trim(rest)) {
        words.push_back(rest.substr(0, rest.find_first_of(" )")));
        rest.remove_prefix(std::min(words.back().size() + 1, rest.size()));
    }
    const std::optional<std::uint32_t> bytes = parse_dword(words.empty() ? "" : words.back());
    if (!bytes) return false;
    if (words.size() == 2 && equal_ignoring_case(words[0], "STRIDE")) {
        layout.stride = *bytes;
        return true;
    }
    if (words.size() != 4) return false;
    const auto usage = enum_named<DeclUsage>(words[0], decl_usage_count);
    const std::uint32_t index = parse_dword(words[1]).value_or(0x100);
    const auto type = enum_named<DeclType>(words[2], decl_type_count);
    if (!usage || !type || index > 0xff) return false;
    layout.elements.push_back({*bytes, *type, *usage, static_cast<std::uint8_t>(index)});
    return true;
}

VertexLayout layout_of_header(std::span<const std::string_view> cells, Locator& locator) {
    VertexLayout layout;
    for (const std::string_view cell : cells) {
        // Brackets with no number in them hold a unit or a remark.
        const std::size_t bracket = cell.find('(');
        if (cell.find_first_of("0123456789", bracket) != std::string_view::npos && !add_declared(cell, layout)) {
            throw Error{fmt::format("the brackets of the column {} declare no element", in_quotes(cell)),
                        locator.of(cell), "they hold usage, index, type and offset, as in nx (NORMAL 0 DEC3N 12)"};
        }
    }
    if (layout.elements.empty()) return layout_of_names(cells);
    std::ranges::stable_sort(layout.elements, {}, &VertexElement::offset);
    if (layout.stride == 0) layout.stride = layout.vertex_size();
    return layout;
}

/// Throws Error if the name is a slip for that of a column which the file lacks.
Finding unknown_column(std::string_view cell, const std::map<std::string, ColumnUse>& uses, Locator& locator) {
    std::vector<std::string_view> lacking{"rhw", "psize", "diffuse", "specular", "blend_weight0", "blend_index0"};
    std::erase_if(lacking, [&](std::string_view name) { return uses.contains(name_key(name)); });
    const std::string message = fmt::format("{} is not a column of a vertex", in_quotes(cell));
    if (const auto nearest = cell.size() > 3 ? nearest_name(cell, lacking) : std::nullopt) {
        throw Error{message, locator.of(cell), fmt::format("did you mean '{}'?", *nearest)};
    }
    return {.rule = &rules::csv_unknown_column,
            .message = message + ", and is not read",
            .location = locator.of(cell),
            .help = "the usual columns are x, y, z, rhw, nx, ny, nz, psize, diffuse, specular, u0, v0 and clip"};
}

}  // namespace

std::vector<CsvColumn> csv_columns(const VertexLayout& layout) {
    const bool implied = implied_layout(layout.elements) == layout &&
                         !(layout.pretransformed() && layout.find(DeclUsage::position) != nullptr);
    std::vector<CsvColumn> columns;
    for (const FieldGroup& group : field_groups(layout)) {
        for (std::size_t i = 0; i < group.fields.size(); ++i) {
            CsvColumn& column = columns.emplace_back(CsvColumn{column_name(group, i), group.fields[i]});
            if (implied || i != 0) continue;
            const std::optional<VertexElement>& element = group.element;
            column.declaration = element ? fmt::format(" ({} {} {} {})", to_string(element->usage),
                                                       element->usage_index, to_string(element->type), element->offset)
                                         : fmt::format(" (STRIDE {})", layout.stride);
        }
    }
    return columns;
}

std::string csv_header_line(const VertexLayout& layout, bool with_clip) {
    std::string line;
    for (const CsvColumn& column : csv_columns(layout)) {
        line += (line.empty() ? "" : ",") + column.name + column.declaration;
    }
    return with_clip ? line + ",clip" : line;
}

bool is_csv_header(std::span<const std::string_view> cells) {
    const auto has = [&](std::string_view key) { return std::ranges::contains(cells, key, column_key); };
    const auto declares_position = [](std::string_view cell) {
        return to_lower(cell).contains("(position") && column_key(cell).size() < 10;
    };
    return (has("x") && has("y") && has("z")) || std::ranges::any_of(cells, declares_position);
}

CsvHeader parse_csv_header(std::span<const std::string_view> cells, Locator& locator, Findings& warnings) {
    const Location line = locator.of({cells.front().data(), cells.back().data() + cells.back().size()});
    CsvHeader header{.layout = layout_of_header(cells, locator)};
    require_source_layout(header.layout, line);

    const std::vector<CsvColumn> wanted = csv_columns(header.layout);
    std::map<std::string, ColumnUse> uses{{"clip", {ColumnUse::Role::clip, clip_field, "clip"}}};
    for (const CsvColumn& column : wanted) {
        uses[name_key(column.name)] = {ColumnUse::Role::field, column.field, column.name};
    }
    std::map<std::string, std::string_view> seen;
    for (const std::string_view cell : cells) {
        const std::string key = column_key(cell);
        if (!uses.contains(key)) {
            if (!numbers_the_rows(key)) warnings.push_back(unknown_column(cell, uses, locator));
            header.columns.push_back({.name = key});
            continue;
        }
        if (!seen.emplace(key, cell).second) {
            throw Error{fmt::format("the column {} is there twice", in_quotes(cell)), locator.of(cell)};
        }
        header.columns.push_back(uses[key]);
    }
    for (const CsvColumn& column : wanted) {
        if (!seen.contains(name_key(column.name))) {
            throw Error{fmt::format("the column '{}' is missing", column.name), line};
        }
    }
    header.has_clip = seen.contains("clip");
    return header;
}

}  // namespace vbproc
