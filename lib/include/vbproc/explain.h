#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "vbproc/diagnose.h"
#include "vbproc/pipeline.h"

namespace vbproc {

/// One vertex on its way through the pipeline.
struct Explanation {
    std::size_t vertex = 0;  ///< Its number in the mesh.
    RenderState state;
    OutputPlan plan;
    MaterialOrigin material_origin = MaterialOrigin::state;
    VertexLayout source_layout;
    VertexLayout dest_layout;
    std::vector<std::byte> source;
    std::vector<std::byte> written;  ///< The dump's bytes for this vertex.
    VertexTrace trace;
};

/// Watches the stages that `open_processed` runs for the same arguments. Throws Error as it does, and for a vertex
/// that the call does not process.
[[nodiscard]] Explanation explain_vertex(const MeshStream& mesh, const RenderState& state, std::size_t vertex,
                                         const MeshStream* earlier = nullptr);

/// For people: a section for each stage that runs, in whole lines.
[[nodiscard]] std::string to_text(const Explanation& explanation);

}  // namespace vbproc
