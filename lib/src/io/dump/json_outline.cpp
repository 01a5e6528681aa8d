#include "io/dump/json_outline.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "core/words.h"
#include "io/dump/json_dump.h"
#include "io/text/text_file.h"

namespace vbproc {
namespace {

/// JSON is often given comments in this way.
bool is_remark_key(std::string_view key) {
    return key.starts_with('_') || key.starts_with('$') || key.starts_with("//") || key == "comment" || key == "name";
}

/// Goes by the keys before "vertices". Throws Error if the text ends, or is no JSON, before they tell.
FileKind kind_of_json(std::string_view text) {
    const JsonText source{{}, text};
    JsonCursor cursor{source, text};
    if (!cursor.take('{') || cursor.take('}')) return FileKind::other;
    bool has_stride = false;
    bool on_screen = false;
    do {
        const std::string key = name_key(cursor.take_string());
        cursor.expect(':');
        if (key == "vertices") {
            if (!cursor.take('[') || (cursor.peek() != '{' && cursor.peek() != ']')) return FileKind::other;
            return has_stride && on_screen ? FileKind::dump : FileKind::mesh;
        }
        const std::string_view value = cursor.take_value();
        has_stride |= key == "stride";
        on_screen |= key == "fvf" && value.contains("XYZRHW");
        on_screen |= key == "declaration" && value.contains("POSITIONT");
    } while (cursor.take(','));
    cursor.expect('}');
    return FileKind::other;
}

}  // namespace

JsonOutline read_json_outline(const JsonText& source) {
    const auto tree_source = std::make_shared<const JsonSource>(source.file, source.text);
    JsonCursor cursor{source, source.text};
    JsonOutline outline{
        .members = {.kind = JsonNode::Kind::object, .spelling = cursor.rest().substr(0, 1), .source = tree_source}};
    if (!cursor.take('{')) {
        source.fail("a JSON mesh is an object", outline.members.spelling,
                    R"(write {"vertices": [{"position": [0, 0, 0]}, ...]})");
    }
    for (bool more = cursor.peek() != '}'; more; more = cursor.take(',')) {
        const std::string_view key = cursor.take_string();
        cursor.expect(':');
        JsonNode member{.kind = JsonNode::Kind::array, .spelling = cursor.rest().substr(0, 1), .source = tree_source};
        if (member.spelling == "[" && name_key(key) == "vertices") {
            outline.vertices = cursor.take_list_in_pieces();
        } else if (member.spelling == "[" && name_key(key) == "indices") {
            outline.indices = cursor.take_list_in_pieces();
        } else {
            member = parse_json(tree_source, cursor.take_value());
        }
        member.is_member = true;
        member.key = key;
        member.key_spelling = {key.data() - 1, key.size() + 2};
        if (!is_remark_key(key)) outline.members.children.push_back(std::move(member));
    }
    cursor.expect('}');
    cursor.expect_end();
    return outline;
}

FileKind sniff_json_mesh(const InputFile& file) {
    const InputFile utf8 = as_utf8(file);
    try {
        return kind_of_json(utf8.head(16UZ << 10));
    } catch (const Error&) {
        const TextFile whole{utf8};
        try {
            return kind_of_json(whole.text());
        } catch (const Error&) {
            // A damaged mesh is neither replaced nor passed over in silence: opening it will say what is wrong.
            return whole.text().contains("\"vertices\"") ? FileKind::mesh : FileKind::other;
        }
    }
}

}  // namespace vbproc
