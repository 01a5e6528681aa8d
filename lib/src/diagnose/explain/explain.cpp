#include "vbproc/explain.h"

#include <fmt/core.h>

#include "core/words.h"

namespace vbproc {
namespace {

void require_processed_vertex(std::size_t vertex, std::size_t vertex_count, const CallSettings& call) {
    const std::size_t count = call.count.value_or(vertex_count - call.src_start);
    if (vertex >= call.src_start && vertex - call.src_start < count) return;
    throw Error{vertex < vertex_count ? fmt::format("vertex {} is outside the range that the call processes", vertex)
                                      : fmt::format("there is no vertex {}: the mesh has {}", vertex,
                                                    counted(vertex_count, "vertex", "vertices")),
                {},
                count == 0 ? "the range is empty"
                           : fmt::format("choose a vertex from {} to {}", call.src_start, call.src_start + count - 1)};
}

}  // namespace

Explanation explain_vertex(const MeshStream& mesh, const RenderState& state, std::size_t vertex,
                           const MeshStream* earlier) {
    const std::unique_ptr<ProcessedStream> call = open_processed(mesh, state, earlier);
    require_processed_vertex(vertex, mesh.vertex_count(), state.call);

    const auto bytes_of = [](const MeshStream& stream, std::size_t number) {
        ChunkScratch scratch;
        const std::span<const std::byte> bytes = stream.read_vertices(number, 1, scratch).vertices;
        return std::vector<std::byte>(bytes.begin(), bytes.end());
    };
    Explanation explanation{.vertex = vertex,
                            .state = state,
                            .plan = call->pipeline().plan(),
                            .material_origin = material_origin(mesh.info(), state),
                            .source_layout = mesh.info().layout,
                            .dest_layout = call->info().layout,
                            .source = bytes_of(mesh, vertex),
                            // What DONOTCOPYDATA keeps comes from here; the watched stages write the rest again.
                            .written = bytes_of(*call, vertex - state.call.src_start + state.call.dest_index)};
    explanation.trace = call->pipeline().watch(explanation.source, explanation.written, vertex);
    return explanation;
}

}  // namespace vbproc
