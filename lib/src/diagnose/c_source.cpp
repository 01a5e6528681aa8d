#include "diagnose/c_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace vbproc {
namespace {

std::string c_member(const VertexElement& element) {
    constexpr std::array<std::string_view, decl_type_count> c_types{
        "float",   "float",   "float",    "float",    "uint32_t", "uint8_t",  "int16_t",  "int16_t", "uint8_t",
        "int16_t", "int16_t", "uint16_t", "uint16_t", "uint32_t", "uint32_t", "uint16_t", "uint16_t"};
    const std::string_view type = c_types.at(std::to_underlying(element.type));
    const std::uint32_t count = type == "uint32_t" ? 1 : component_count(element.type);
    return fmt::format("    {} {}{};{}\n", type, element_name(element), count == 1 ? "" : fmt::format("[{}]", count),
                       element.type == DeclType::d3dcolor ? " /* 0xAARRGGBB */" : "");
}

}  // namespace

std::string c_struct_of(const VertexLayout& layout) {
    std::vector<VertexElement> elements = layout.elements;
    std::ranges::sort(elements, {}, &VertexElement::offset);
    std::string members;
    std::string asserts;
    std::uint32_t end = 0;
    for (const VertexElement& element : elements) {
        if (element.offset < end || element.offset % 4 != 0) return {};
        if (element.offset > end) members += fmt::format("    uint8_t padding{}[{}];\n", end, element.offset - end);
        members += c_member(element);
        asserts += fmt::format("static_assert(offsetof(struct Vertex, {0}) == {1}, \"{0}\");\n", element_name(element),
                               element.offset);
        end = element.offset + byte_size(element.type);
    }
    if (elements.empty()) return {};
    return fmt::format(
        "#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>\n\n"
        "struct Vertex {{\n{}}};\nstatic_assert(sizeof(struct Vertex) == {}, \"stride\");\n{}",
        members, end, asserts);
}

std::string c_declaration_of(const VertexLayout& layout) {
    std::string text = "static const D3DVERTEXELEMENT9 vertex_elements[] = {\n";
    for (const VertexElement& element : layout.elements) {
        text += fmt::format("    {{0, {}, D3DDECLTYPE_{}, D3DDECLMETHOD_DEFAULT, D3DDECLUSAGE_{}, {}}},\n",
                            element.offset, to_string(element.type), to_string(element.usage), element.usage_index);
    }
    return text + "    D3DDECL_END()\n};\n";
}

}  // namespace vbproc
