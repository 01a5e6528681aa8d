#include "capture/extraction/call_mesh.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "capture/model/snapshot.h"
#include "core/words.h"

namespace vbproc::capture {
namespace {

/// Direct3D 9 draws at most 2^24 primitives at once, and no capture holds a call near these.
constexpr std::int64_t max_corners = std::int64_t{3} << 24;
constexpr std::int64_t max_mesh_bytes = std::int64_t{256} << 20;

/// Vertex v of the call starts at `origin + v * stride`. A mesh has the first instance.
std::int64_t step_of(const StreamInput& stream) {
    return stream.per_instance ? 0 : stream.footprint.stride;
}

/// The vertices of `wanted` that lie wholly inside the stream's buffer.
Range vertices_inside(const StreamInput& stream, Range wanted) {
    const Footprint& place = stream.footprint;
    const std::int64_t length = stream.user_memory ? stream.user_size : std::int64_t{stream.buffer->length};
    const std::int64_t step = step_of(stream);
    const std::int64_t room = length - place.size - place.origin;
    if (room < 0 || (step == 0 && place.origin < 0)) return {};
    if (step == 0) return wanted;
    return wanted.within({place.origin < 0 ? (step - 1 - place.origin) / step : 0, room / step + 1});
}

void note_missing_bytes(const Input& input, std::string_view what, std::vector<std::string>& notes) {
    if (!input.buffer) return;
    const Contents& contents = input.buffer->contents;
    if (!input.footprint.first_outside(contents.defined(), input.buffer->bytes()).empty()) {
        notes.push_back(fmt::format("the call reads undefined bytes of {}; they are zeros here", what));
    } else if (!input.footprint.first_outside(contents.known(), input.buffer->bytes()).empty()) {
        notes.push_back(
            fmt::format("the capture does not hold all that the call reads of {}: what a legal fixed-function "
                        "ProcessVertices wrote there is vbproc's own result, and the rest is older data or zeros",
                        what));
    }
}

void copy_vertices(const Draw& draw, Range vertices, Mesh& mesh, std::vector<std::string>& notes) {
    const VertexLayout& layout = mesh.info.layout;
    mesh.vertices.resize(vertices.size() * layout.stride, std::byte{0});
    // Backwards, so that of two elements with the same usage the first is the one that stays.
    for (const auto& stream : std::views::reverse(draw.streams)) {
        const std::string name = fmt::format("stream {}", stream.format->number);
        if (!stream.bound()) {
            notes.push_back(name + " has no buffer; its elements are zeros here");
            continue;
        }
        note_missing_bytes(stream, name, notes);
        for (const VertexElement& from : std::views::reverse(stream.format->elements)) {
            const VertexElement* to = layout.find(from.usage, from.usage_index);
            if (!to || to->type != from.type) continue;
            const std::int64_t origin = stream.footprint.origin - stream.format->bytes.begin + from.offset;
            for (std::int64_t index = 0; index < vertices.size(); ++index) {
                stream.read(origin + (vertices.begin + index) * step_of(stream),
                            std::span{mesh.vertices}.subspan(index * layout.stride + to->offset, byte_size(to->type)));
            }
        }
    }
}

/// The corners that can be told: those whose indices are there, or whose vertices are.
std::int64_t usable_corners(const Draw& draw, Range vertices) {
    if (!draw.indexed) return std::min(draw.corners, vertices.end - draw.vertices.begin);
    const Input& indices = draw.indices;
    const Range there{0, indices.user_memory ? std::ssize(indices.user_bytes) : std::int64_t{indices.buffer->length}};
    return indices.footprint.extent().within(there).size() / indices.footprint.size;
}

void copy_triangles(const Draw& draw, Range vertices, Mesh& mesh, std::vector<std::string>& notes) {
    const std::int64_t corners = usable_corners(draw, vertices);
    const Footprint& place = draw.indices.footprint;
    std::vector<std::byte> indices(draw.indexed ? corners * place.size : 0);
    draw.indices.read(place.extent().begin, indices);
    note_missing_bytes(draw.indices, "the index buffer", notes);
    const auto vertex_at = [&](std::size_t corner) -> std::int64_t {
        if (!draw.indexed) return draw.vertices.begin + static_cast<std::int64_t>(corner);
        const std::byte* index = indices.data() + corner * place.size;
        return place.size == 2 ? load_as<std::uint16_t>(index) : load_as<std::uint32_t>(index);
    };

    for (std::size_t triangle = 0; triangle < triangle_count(draw.topology, corners); ++triangle) {
        const std::array<std::size_t, 3> triple = triangle_corners(draw.topology, triangle);
        const auto in_mesh = [&](std::size_t corner) {
            return vertices.contains({vertex_at(corner), vertex_at(corner) + 1});
        };
        if (!std::ranges::all_of(triple, in_mesh)) continue;
        for (const std::size_t corner : triple)
            mesh.indices.push_back(static_cast<std::uint32_t>(vertex_at(corner) - vertices.begin));
    }
    if (const std::size_t dropped = triangle_count(draw.topology, draw.corners) - mesh.indices.size() / 3;
        dropped > 0) {
        notes.push_back(fmt::format("the mesh lacks {} outside the call's vertices or its index buffer",
                                    counted(dropped, "triangle that reaches", "triangles that reach")));
    }
}

}  // namespace

std::string why_no_mesh(const Draw& draw) {
    if (draw.work == VertexWork::shader)
        return "runs a vertex shader, and only the fixed-function pipeline is modelled";
    if (!draw.format) return "has neither an FVF nor a vertex declaration";
    if (draw.indexed && !draw.indices.bound()) return "has no index buffer";
    const VertexLayout layout = layout_of(draw);
    const VertexElement* position = layout.position();
    if (!position) return "has a vertex format with no position";
    for (const StreamInput& stream : draw.streams) {
        const auto is_position = [&](const VertexElement& element) {
            return element.usage == position->usage && element.usage_index == 0;
        };
        if (!stream.bound() && std::ranges::any_of(stream.format->elements, is_position)) {
            return fmt::format("has no buffer on stream {}, where its positions are", stream.format->number);
        }
    }
    const Range vertices = mesh_vertices(draw);
    if (vertices.empty()) return draw.vertices.empty() ? "has no vertices" : "has no vertex inside its buffers";
    if (vertices.size() * layout.stride > max_mesh_bytes || usable_corners(draw, vertices) > max_corners) {
        return fmt::format("is past the limit of {} MiB of vertices or {} indices", max_mesh_bytes >> 20, max_corners);
    }
    return {};
}

Range mesh_vertices(const Draw& draw) {
    Range vertices = draw.vertices;
    for (const StreamInput& stream : draw.streams) {
        if (stream.bound()) vertices = vertices_inside(stream, vertices);
    }
    return vertices;
}

Mesh mesh_of(const Draw& draw, std::vector<std::string>& notes) {
    const Range vertices = mesh_vertices(draw);
    if (vertices.size() < draw.vertices.size()) {
        notes.push_back(fmt::format("of the call's {} vertices, the mesh has the {} that lie inside the buffers",
                                    draw.vertices.size(), vertices.size()));
    }
    Mesh mesh{.info = {.layout = layout_of(draw)}};
    copy_vertices(draw, vertices, mesh, notes);
    copy_triangles(draw, vertices, mesh, notes);
    return mesh;
}

}  // namespace vbproc::capture
