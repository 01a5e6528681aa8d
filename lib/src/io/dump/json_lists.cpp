#include "io/dump/json_lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "core/words.h"
#include "io/dump/field_text.h"
#include "io/dump/parsed_vertices.h"
#include "io/text/quick_numbers.h"
#include "system/parallel.h"

namespace vbproc {
namespace {

constexpr std::string_view vertex_example = R"(a vertex is like {"position": [0, 0, 0], "diffuse": "0xffffffff"})";

/// Whether `text` does not start with one of the spellings that C has and JSON has not: +1, .5, 1., 01, 0x1, nan.
bool starts_as_json_number(std::string_view text) {
    const std::size_t first = text.starts_with('-') ? 1 : 0;
    std::size_t after = first;
    while (after < text.size() && is_digit(text[after])) ++after;
    if (after == first || (text[first] == '0' && after > first + 1)) return false;
    if (after + 1 >= text.size()) return !text.ends_with('.');
    return text[after] == '.' ? is_digit(text[after + 1]) : (text[after] | 0x20) != 'x';
}

/// Reads a number, or a string with any spelling of the field. Leaves the cursor where it was if neither fits.
bool take_json_field(JsonCursor& cursor, const Field& field, std::byte* vertex) {
    const std::string_view ahead = cursor.rest();
    const char* end = ahead.data() + ahead.size();
    const bool quoted = ahead.starts_with('"');
    if (!quoted && !starts_as_json_number(ahead)) return false;
    const char* stop = scan_field(ahead.data() + (quoted ? 1 : 0), end, field, vertex);
    if (!stop) return false;
    const char next = stop == end ? ' ' : *stop;
    const bool goes_on = quoted ? next != '"' : next == '.' || is_digit(next) || (next | 0x20) == 'e';
    if (goes_on) return false;
    cursor.move_to(stop + (quoted ? 1 : 0));
    return true;
}

void open_vertex(const JsonText& source, JsonCursor& cursor) {
    if (cursor.take('{')) return;
    source.fail("each item of \"vertices\" must be an object", cursor.take_value(), std::string{vertex_example});
}

/// Calls `take_key(key)` with the cursor at each value of the vertex that it is at.
template <class TakeKey>
void for_each_vertex_key(const JsonText& source, JsonCursor& cursor, TakeKey take_key) {
    open_vertex(source, cursor);
    if (cursor.take('}')) return;
    do {
        const std::string_view key = cursor.take_string();
        cursor.expect(':');
        take_key(key);
    } while (cursor.take(','));
    cursor.expect('}');
}

/// 1 for a value that is no list.
std::size_t take_item_count(JsonCursor& cursor) {
    const bool list = cursor.take('[');
    std::size_t count = 0;
    if (list && cursor.take(']')) return count;
    do {
        cursor.take_value();
        ++count;
    } while (list && cursor.take(','));
    if (list) cursor.expect(']');
    return count;
}

std::optional<VertexElement> element_with_key(std::string_view key) {
    const std::string wanted = name_key(key);
    for (const VertexElement& element : elements_numbered_like(key)) {
        if (name_key(element_name(element)) == wanted) return element;
    }
    return std::nullopt;
}

bool first_vertex_has_clip(const JsonText& source, JsonPieces vertices) {
    bool found = false;
    JsonCursor cursor{source, vertices.front()};
    for_each_vertex_key(source, cursor, [&](std::string_view key) {
        found |= name_key(key) == "clip";
        cursor.take_value();
    });
    return found;
}

class VertexListParser {
public:
    /// A group with no element and the name "clip" is the clip code.
    VertexListParser(const JsonText& source, std::span<const FieldGroup> groups, std::string_view piece)
        : source_(source), groups_(groups), cursor_(source, piece), seen_in_(groups.size()) {}

    void parse_all(std::size_t stride, ParsedVertices& parsed) {
        const bool has_clip = groups_.back().name == "clip";
        do {
            parse_vertex(parsed.add_vertex(stride));
            if (has_clip) parsed.add_clip_code(load_as<ClipCode>(clip_.data()));
        } while (cursor_.take(','));
        cursor_.expect_end();
    }

private:
    void parse_vertex(std::byte* vertex) {
        ++number_;
        const std::string_view opening = cursor_.rest().substr(0, 1);
        std::size_t keys = 0;
        for_each_vertex_key(source_, cursor_, [&](std::string_view key) {
            const std::size_t place = keys < groups_.size() && groups_[keys].name == key ? keys : place_of(key);
            if (std::exchange(seen_in_[place], number_) == number_) {
                source_.fail(fmt::format("the vertex has {} twice", in_quotes(key)), key);
            }
            const FieldGroup& group = groups_[place];
            parse_group(group, group.element || group.name != "clip" ? vertex : clip_.data());
            ++keys;
        });
        if (keys == groups_.size()) return;
        const auto missing = std::ranges::find_if(seen_in_, [&](std::size_t seen) { return seen != number_; });
        source_.fail(fmt::format("this vertex has no '{}'", groups_[missing - seen_in_.begin()].name), opening,
                     "every vertex needs " + all_keys());
    }

    [[nodiscard]] std::size_t place_of(std::string_view key) const {
        auto found = std::ranges::find(groups_, key, &FieldGroup::name);
        if (found == groups_.end()) {
            found = std::ranges::find(groups_, name_key(key), [](const FieldGroup& g) { return name_key(g.name); });
        }
        if (found != groups_.end()) return found - groups_.begin();

        if (element_with_key(key) || key == "clip") {
            source_.fail(fmt::format("this vertex has {}, but the mesh's layout has not", in_quotes(key)), key,
                         fmt::format("\"fvf\", or else the first vertex, gives every vertex {}", all_keys()));
        }
        constexpr std::array<std::string_view, 11> usual{"position",  "blend_weights", "blend_indices", "normal",
                                                         "psize",     "diffuse",       "specular",      "texcoord0",
                                                         "position1", "normal1",       "clip"};
        const auto nearest = nearest_name(key, usual);
        source_.fail(fmt::format("{} is not a key of a vertex", in_quotes(key)), key,
                     nearest ? fmt::format("did you mean '{}'?", *nearest)
                             : "the keys are position, blend_weights, blend_indices, normal, psize, diffuse, specular, "
                               "texcoord0 to texcoord7, position1 and normal1");
    }

    [[nodiscard]] std::string all_keys() const {
        std::vector<std::string> names;
        for (const FieldGroup& group : groups_) names.push_back(group.name);
        return listed(names);
    }

    void parse_group(const FieldGroup& group, std::byte* into) {
        const char* start = cursor_.rest().data();
        const bool list = cursor_.take('[');
        if (list && group.fields.front().kind == FieldKind::color) return parse_color_list(group, start, into);
        if (!list && group.fields.size() > 1) fail_on_count(group, start);
        for (const Field& field : group.fields) {
            if (&field != group.fields.data() && !cursor_.take(',')) fail_on_count(group, start);
            if (take_json_field(cursor_, field, into)) continue;
            if (cursor_.peek() == ']') fail_on_count(group, start);
            const std::string_view value = cursor_.take_value();
            source_.fail(
                fmt::format("'{}' needs {} here, not {}", group.name, what_field_holds(field), in_quotes(value)),
                value);
        }
        if (list && !cursor_.take(']')) fail_on_count(group, start);
    }

    /// [r, g, b] or [r, g, b, a], as in a state.
    void parse_color_list(const FieldGroup& group, const char* start, std::byte* into) {
        Color color{0, 0, 0, 1};
        std::size_t count = 0;
        bool sound = true;
        do {
            sound = count < color.size() &&
                    take_json_field(cursor_, Field{}, reinterpret_cast<std::byte*>(&color[count])) &&
                    color[count] >= 0 && color[count] <= 1;
            ++count;
        } while (sound && cursor_.take(','));
        if (sound && count >= 3 && cursor_.take(']'))
            return store_as(into + group.fields.front().offset, pack_color(color));
        cursor_.move_to(start);
        source_.fail(fmt::format("as a list, '{}' is red, green, blue and perhaps alpha, each from 0 to 1", group.name),
                     cursor_.take_value(), R"(write it as "0xaarrggbb", or divide bytes by 255)");
    }

    [[noreturn]] void fail_on_count(const FieldGroup& group, const char* start) {
        cursor_.move_to(start);
        const std::size_t given = take_item_count(cursor_);
        cursor_.move_to(start);
        source_.fail(fmt::format("'{}' needs {}, not {}", group.name, counted(group.fields.size(), "number"), given),
                     cursor_.take_value());
    }

    const JsonText& source_;
    std::span<const FieldGroup> groups_;
    JsonCursor cursor_;
    std::size_t number_ = 0;            ///< Of the vertex in this piece, from 1.
    std::vector<std::size_t> seen_in_;  ///< For each group, the last vertex that had it.
    std::array<std::byte, 4> clip_{};
};

void parse_index_piece(const JsonText& source, std::string_view piece, std::size_t vertex_count,
                       Buffer<std::uint32_t>& indices) {
    indices.clear();
    JsonCursor cursor{source, piece};
    do {
        const char* start = cursor.rest().data();
        std::uint32_t index = 0;
        const bool whole = take_json_field(cursor, {.kind = FieldKind::whole}, reinterpret_cast<std::byte*>(&index));
        if (!whole || index >= vertex_count) {
            cursor.move_to(start);
            const std::string_view value = cursor.take_value();
            source.fail(whole ? fmt::format("the index is {}, but the mesh has {}", index,
                                            counted(vertex_count, "vertex", "vertices"))
                              : fmt::format("an index is a whole number from 0, not {}", in_quotes(value)),
                        value, "\"indices\" is one flat list, three to a triangle, and the first vertex is 0");
        }
        indices.push_back(index);
    } while (cursor.take(','));
    cursor.expect_end();
}

}  // namespace

std::vector<VertexElement> elements_of_first_vertex(const JsonText& source, JsonPieces vertices) {
    if (vertices.empty()) return {};
    std::vector<VertexElement> elements;
    JsonCursor cursor{source, vertices.front()};
    for_each_vertex_key(source, cursor, [&](std::string_view key) {
        const std::size_t count = take_item_count(cursor);
        std::optional<VertexElement> element = element_with_key(key);
        // What is wrong with any other key is said when the vertices are read.
        if (!element || std::ranges::contains(elements, element_name(*element), element_name)) return;
        element->type = float_type(std::clamp<std::size_t>(count, 1, 4));
        elements.push_back(*element);
    });
    return elements;
}

void read_json_vertices(const JsonText& source, JsonPieces vertices, Mesh& mesh) {
    if (vertices.empty()) return;
    std::vector<FieldGroup> groups = field_groups(mesh.info.layout);
    if (first_vertex_has_clip(source, vertices)) groups.push_back({.name = "clip", .fields = {clip_field}});
    parallel_in_order<ParsedVertices>(
        vertices.size(),
        [&](std::size_t piece, ParsedVertices& parsed) {
            parsed.clear();
            VertexListParser{source, groups, vertices[piece]}.parse_all(mesh.info.layout.stride, parsed);
        },
        [&](std::size_t, const ParsedVertices& parsed) { parsed.append_to(mesh, vertices.size()); });
}

void read_json_indices(const JsonText& source, JsonPieces indices, Mesh& mesh) {
    parallel_in_order<Buffer<std::uint32_t>>(
        indices.size(),
        [&](std::size_t piece, Buffer<std::uint32_t>& parsed) {
            parse_index_piece(source, indices[piece], mesh.vertex_count(), parsed);
        },
        [&](std::size_t, const Buffer<std::uint32_t>& parsed) { append_items(mesh.indices, std::span{parsed}); });
    if (mesh.indices.size() % 3 != 0) {
        const std::string_view last = indices.back();
        source.fail(
            fmt::format("{} no whole number of triangles", counted(mesh.indices.size(), "index is", "indices are")),
            {last.data() + last.size(), 1});
    }
}

}  // namespace vbproc
