#include "diagnose/black_watch.h"

#include <cstring>

#include "core/rules/lighting.h"

namespace vbproc {
namespace {

bool has_color(std::span<const std::byte> vertices, const VertexLayout& layout) {
    constexpr std::uint32_t rgb = 0x00ffffff;
    for (const VertexElement& element : layout.elements) {
        if (element.usage != DeclUsage::color) continue;
        for (std::size_t at = element.offset; at < vertices.size(); at += layout.stride) {
            std::uint32_t color = 0;
            std::memcpy(&color, &vertices[at], sizeof color);
            if ((color & rgb) != 0) return true;
        }
    }
    return false;
}

}  // namespace

VertexChunk BlackWatch::read_vertices(std::size_t first, std::size_t count, ChunkScratch& scratch) const {
    const VertexChunk chunk = lit_.read_vertices(first, count, scratch);
    if (!seen_color_ && has_color(chunk.vertices, info().layout)) seen_color_ = true;
    return chunk;
}

Findings BlackWatch::findings() const {
    if (seen_color_) return {};
    return {{.rule = &rules::all_vertices_black,
             .message = "lighting leaves every vertex black",
             .help = "`vbproc explain` with the same mesh and state says why each light gives nothing"}};
}

}  // namespace vbproc
