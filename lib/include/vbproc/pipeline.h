#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "vbproc/clip.h"
#include "vbproc/mesh.h"
#include "vbproc/plan.h"
#include "vbproc/render_state.h"
#include "vbproc/vertex_trace.h"

namespace vbproc {

/// The fixed-function vertex pipeline, set up for one source layout, state and destination. It keeps no reference to
/// its arguments, and any number of threads may use it at once.
class Pipeline {
public:
    /// Writes `state.call.dest_fvf`, or else the derived FVF; the call's range is for `open_processed` to apply.
    /// Where the state has no material, `runs` says which of `subsets` lights each vertex.
    /// Throws Error for an unusable source layout or an incompatible destination; `check_destination` says more.
    Pipeline(const VertexLayout& source, const RenderState& state, std::span<const Subset> subsets = {},
             std::vector<MaterialRun> runs = {});

    [[nodiscard]] const OutputPlan& plan() const;
    [[nodiscard]] Fvf dest_fvf() const;

    /// Processes every vertex of `source` into `dest`, on the calling thread. The last source vertex needs no padding.
    /// Under DONOTCOPYDATA, elements that are not generated keep their bytes. `clip_codes` may be empty.
    /// `first_vertex` is the number of the first one in its mesh, which picks its material.
    /// Throws Error if `dest` or `clip_codes` is too short. The buffers must not overlap.
    ClipTotals run(std::span<const std::byte> source, std::span<std::byte> dest, std::span<ClipCode> clip_codes = {},
                   std::size_t first_vertex = 0) const;

    /// As `run` on the first vertex of `source`, and records what each stage made of it.
    [[nodiscard]] VertexTrace watch(std::span<const std::byte> source, std::span<std::byte> dest,
                                    std::size_t first_vertex = 0) const;

private:
    struct Setup;
    std::shared_ptr<const Setup> setup_;
};

/// The destination buffer after one ProcessVertices call. Reading it does the work.
class ProcessedStream : public MeshStream {
public:
    [[nodiscard]] virtual const Pipeline& pipeline() const = 0;
    /// Of the vertices read so far; one that is read twice counts twice.
    [[nodiscard]] virtual ClipTotals totals() const = 0;
};

/// The FVF of a destination's earlier contents. Throws Error if they have none, or the state gives another.
[[nodiscard]] Fvf earlier_fvf(const MeshStream& earlier, const RenderState& state);

/// Applies all of `state.call`. `earlier` is the destination's earlier contents, if any, and gives the destination FVF
/// if the state has none. Both streams must outlive the result.
/// Throws Error for a range outside the mesh, too much padding, two destination FVFs that differ, and as Pipeline does.
[[nodiscard]] std::unique_ptr<ProcessedStream> open_processed(const MeshStream& source, const RenderState& state,
                                                              const MeshStream* earlier = nullptr);

/// Replaces view and projection by a camera that looks along +z and frames the whole mesh, as the state places it.
/// A pretransformed mesh leaves the state as it is.
void fit_camera(const MeshStream& mesh, RenderState& state);

/// The instruction sets that this build has and this CPU runs, best first: "AVX3", "AVX2", "SSE4", ...
[[nodiscard]] std::vector<std::string> simd_targets();
/// Holds every pipeline to one of `simd_targets()`, in any letter case. All give the same bytes.
/// Throws Error for any other name.
void use_simd_target(const std::string& name);

}  // namespace vbproc
