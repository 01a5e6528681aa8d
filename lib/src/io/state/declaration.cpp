// A vertex declaration as a JSON list of D3DVERTEXELEMENT9s.
#include "io/state/declaration.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "io/json/fields.h"
#include "io/state/names.h"
#include "vbproc/state_io.h"

namespace vbproc {
namespace {

constexpr std::size_t max_declaration_elements = 64;  // MAXD3DDECLLENGTH
constexpr std::uint32_t end_stream = 0xff;            // that of D3DDECL_END()

template <class Enum>
Enum read_decl_enum(const JsonNode& node, std::string_view prefix, std::size_t count) {
    std::vector<NamedValue> values(count);
    for (std::uint32_t value = 0; value < count; ++value) values[value] = {to_string(static_cast<Enum>(value)), value};
    return static_cast<Enum>(read_named_value(node, {prefix, values}));
}

/// The methods guide the tessellator, which ProcessVertices does not run.
void check_decl_method(const JsonNode& node) {
    static constexpr auto methods = std::to_array<NamedValue>({{"DEFAULT", 0},
                                                               {"PARTIALU", 1},
                                                               {"PARTIALV", 2},
                                                               {"CROSSUV", 3},
                                                               {"UV", 4},
                                                               {"LOOKUP", 5},
                                                               {"LOOKUPPRESAMPLED", 6}});
    if (read_named_value(node, {"D3DDECLMETHOD_", methods}) != 0)
        throw node.mismatch("DEFAULT", "nothing is tessellated here");
}

/// With no offset, an element follows those before it.
VertexElement read_decl_element(const JsonFields& fields, std::uint32_t next_offset) {
    if (const JsonNode* method = fields.find("method")) check_decl_method(*method);
    const JsonNode* offset = fields.find("offset");
    const JsonNode* index = fields.find("usage_index");
    return {.offset = offset ? offset->as_dword(0xffff) : next_offset,
            .type = read_decl_enum<DeclType>(fields.at("type"), "D3DDECLTYPE_", decl_type_count),
            .usage = read_decl_enum<DeclUsage>(fields.at("usage"), "D3DDECLUSAGE_", decl_usage_count),
            .usage_index = static_cast<std::uint8_t>(index ? index->as_dword(15) : 0)};
}

void add_decl_element(VertexLayout& layout, const VertexElement& element, const JsonNode& node) {
    if (layout.elements.size() == max_declaration_elements) {
        throw Error{fmt::format("a declaration is limited to {} elements", max_declaration_elements), node.location()};
    }
    if (layout.find(element.usage, element.usage_index)) {
        throw Error{fmt::format("{} {} is declared twice", to_string(element.usage), element.usage_index),
                    node.location(), "give each element of one usage its own usage_index"};
    }
    if (element.usage == DeclUsage::texcoord && element.usage_index >= max_texcoord_sets) {
        throw Error{fmt::format("texcoord set {} is past the limit of {} sets", element.usage_index, max_texcoord_sets),
                    node.location()};
    }
    layout.elements.push_back(element);
    layout.stride = layout.vertex_size();
}

}  // namespace

VertexLayout read_declaration(const std::filesystem::path& file) {
    return read_declaration(read_json(InputFile{file}, {200'000, "a declaration is limited to 64 elements"}));
}

VertexLayout read_declaration(const JsonNode& root) {
    if (!root.is_array()) {
        throw Error{
            "a declaration is a JSON list of elements", root.location(),
            R"(write [{"stream": 0, "offset": 0, "type": "FLOAT3", "usage": "POSITION", "usage_index": 0}, ...])"};
    }
    VertexLayout layout;
    for (const JsonNode& node : root.children) {
        const JsonFields fields{node, "element field", {"stream", "offset", "type", "method", "usage", "usage_index"}};
        const std::uint32_t stream = fields.find("stream") ? fields.at("stream").as_dword() : 0;
        if (stream == end_stream && &node == &root.children.back()) break;
        if (stream != 0) {
            throw fields.at("stream").mismatch(
                "0", "a raw buffer is one stream: interleave the streams, or leave this element out");
        }
        add_decl_element(layout, read_decl_element(fields, layout.stride), node);
    }
    return layout;
}

}  // namespace vbproc
