#include <fmt/core.h>

#include <string>
#include <utility>

#include "io/dump/json_dump.h"
#include "io/dump/json_info.h"
#include "io/dump/text_rows.h"

namespace vbproc {
namespace {

/// An object as it is printed, without its braces.
std::string json_member_lines(const JsonValue& members) {
    if (members.empty()) return {};
    constexpr std::string_view closing = "\n}\n";
    const std::string text = members.pretty();
    return text.substr(1, text.size() - 1 - closing.size());
}

RowPattern json_vertex_pattern(const VertexLayout& layout, bool with_clip) {
    RowPattern pattern{.spelling = Spelling::json, .between_rows = ","};
    std::string pending = "\n    {";
    for (const FieldGroup& group : field_groups(layout)) {
        pending += fmt::format("{}\"{}\": {}", pattern.cells.empty() ? "" : ", ", group.name, group.is_list ? "[" : "");
        for (const Field& field : group.fields) pattern.cells.push_back({std::exchange(pending, ", "), field});
        pending = group.is_list ? "]" : "";
    }
    pattern.before_clip = pending + ", \"clip\": ";
    pattern.after = with_clip ? "}" : pending + '}';
    return pattern;
}

}  // namespace

void write_json_mesh(const MeshStream& mesh, Sink& out) {
    JsonValue head = layout_as_json(mesh.info().layout);
    head.append(drawing_state_as_json(mesh.info()));
    out.write_text('{' + json_member_lines(head) + ",\n  \"vertices\": [");
    write_vertex_rows(mesh, json_vertex_pattern(mesh.info().layout, mesh.has_clip_codes()), out);
    out.write_text("\n  ]");

    if (mesh.index_count() != 0) {
        out.write_text(",\n  \"indices\": [\n    ");
        write_triangle_rows(mesh, ", ", ",\n    ", out);
        out.write_text("\n  ]");
    }

    JsonValue tail = parts_as_json(mesh.info());
    tail.append(clip_status_as_json(mesh));
    out.write_text((tail.empty() ? "" : ",") + json_member_lines(tail) + "\n}\n");
}

}  // namespace vbproc
