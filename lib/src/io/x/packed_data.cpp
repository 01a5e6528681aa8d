#include "io/x/packed_data.h"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "core/words.h"

namespace vbproc::x {
namespace {

/// The Mesh has the positions. A second one, for tweening, is not one of these.
bool is_main_position(const VertexElement& element) {
    return element.usage == DeclUsage::positiont || (element.usage == DeclUsage::position && element.usage_index == 0);
}

VertexLayout without_position(const VertexLayout& layout) {
    VertexLayout rest;
    for (const VertexElement& element : layout.elements) {
        if (!is_main_position(element)) rest.append(element.type, element.usage, element.usage_index);
    }
    return rest;
}

/// A layout may name the position, and then the data may or may not hold it again: the size tells.
void read_packed_vertices(Scanner& scanner, const Object& object, const VertexLayout& named, std::size_t vertex_count,
                          Part& into) {
    const std::size_t start = scanner.position();
    Buffer<std::uint32_t> words(scanner.read_count("DWORDs", 1));
    const VertexLayout layout = words.size() * 4 == vertex_count * named.stride ? named : without_position(named);
    if (words.size() * 4 != vertex_count * layout.stride) {
        throw scanner.error_at(
            start, fmt::format("{} holds {}, but needs {} for each of {}", object.type, counted(words.size(), "DWORD"),
                               layout.stride / 4, counted(vertex_count, "vertex", "vertices")));
    }
    scanner.read_dwords(words, {});
    finish_object(scanner, object);

    const SharedBytes bytes = share_bytes(std::move(words));
    for (const VertexElement& element : layout.elements) {
        if (!is_main_position(element)) into.add({element, layout.stride, bytes});
    }
}

void read_vertex_element(Scanner& scanner, const Object& object, VertexLayout& layout) {
    constexpr std::uint32_t unused_type = decl_type_count;
    constexpr std::uint32_t last_usage_index = 15;
    const std::size_t start = scanner.position();
    std::array<std::uint32_t, 4> fields{};
    scanner.read_dwords(fields, {});
    const auto [type, method, usage, usage_index] = fields;
    if (type == unused_type) return;
    if (type > unused_type || usage >= decl_usage_count || usage_index > last_usage_index) {
        throw scanner.error_at(
            start, fmt::format("Direct3D has no vertex element of type {}, usage {} and usage index {}", type, usage,
                               usage_index));
    }
    if (static_cast<DeclUsage>(usage) == DeclUsage::texcoord && usage_index >= max_texcoord_sets) {
        throw too_many_texcoord_sets(scanner, object);
    }
    layout.append(static_cast<DeclType>(type), static_cast<DeclUsage>(usage), usage_index);
}

}  // namespace

void read_fvf_data(Scanner& scanner, const Object& object, MeshObject& mesh) {
    const std::size_t start = scanner.position();
    const Fvf fvf{scanner.read_dword()};
    if (const auto problem = fvf_problem(fvf)) {
        throw scanner.error_at(start, fmt::format("the FVF {:#x} is invalid: {}", fvf.code(), *problem));
    }
    read_packed_vertices(scanner, object, VertexLayout{fvf}, mesh.positions.size(), mesh.fvf_columns);
}

void read_decl_data(Scanner& scanner, const Object& object, MeshObject& mesh) {
    constexpr std::size_t most_elements = 64;  // MAXD3DDECLLENGTH
    const std::size_t count = scanner.read_count("vertex elements", 4);
    if (count > most_elements) {
        throw scanner.error_at(object.position,
                               fmt::format("DeclData has {} elements, and the limit is {}", count, most_elements));
    }
    VertexLayout layout;
    for (std::size_t i = 0; i < count; ++i) read_vertex_element(scanner, object, layout);
    read_packed_vertices(scanner, object, layout, mesh.positions.size(), mesh.decl_columns);
}

}  // namespace vbproc::x
