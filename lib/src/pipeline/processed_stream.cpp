// One ProcessVertices call as a stream: the range, the destination's earlier contents, and the triangles that remain.
#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "core/words.h"
#include "pipeline/kept_triangles.h"
#include "pipeline/picture_fog.h"
#include "vbproc/pipeline.h"

namespace vbproc {
namespace {

constexpr std::uint64_t max_padding_bytes = std::uint64_t{4} << 30;

CallRange range_in(const MeshStream& mesh, const RenderState& state) {
    const CallSettings& call = state.call;
    const std::size_t available = mesh.vertex_count();
    const std::string has = "the mesh has " + counted(available, "vertex", "vertices");
    if (call.src_start > available || (call.src_start == available && available > 0 && !call.count)) {
        throw Error{fmt::format("the range starts at vertex {}, but {}", call.src_start, has),
                    state.origin("process.src_start"), "vertices are numbered from 0"};
    }
    const std::size_t rest = available - call.src_start;
    if (call.count > rest) {
        throw Error{fmt::format("the range is {} from {}, but {}", counted(*call.count, "vertex", "vertices"),
                                call.src_start, has),
                    state.origin("process.count"), fmt::format("from there, the count can be at most {}", rest)};
    }
    return {call.src_start, call.dest_index, call.count ? *call.count : rest};
}

Pipeline pipeline_for(const MeshStream& source, const RenderState& state, const MeshStream* earlier) {
    const MeshInfo& info = source.info();
    auto runs = state.lighting && !state.material ? source.material_runs() : std::vector<MaterialRun>{};
    if (!earlier) return {info.layout, state, info.subsets, std::move(runs)};
    RenderState with_fvf = state;
    with_fvf.call.dest_fvf = earlier_fvf(*earlier, state);
    return {info.layout, with_fvf, info.subsets, std::move(runs)};
}

class Call final : public ProcessedStream {
public:
    Call(const MeshStream& source, const RenderState& state, const MeshStream* earlier)
        : source_(source),
          earlier_(earlier),
          range_(range_in(source, state)),
          pipeline_(pipeline_for(source, state, earlier)),
          triangles_(source, range_),
          clipping_(state.clipping),
          info_{.layout = VertexLayout{pipeline_.dest_fvf()},
                .subsets = triangles_.subsets(),
                .texcoord_index = pipeline_.plan().texcoord_index,
                .viewport = state.viewport} {
        info_.fog_color = picture_fog_color(state.fog, pipeline_.plan().fog);
        const std::uint64_t padding = (range_.dest - std::min(range_.dest, earlier_count())) * info_.layout.stride;
        if (padding > max_padding_bytes) {
            throw Error{
                fmt::format("a destination index of {} needs {} bytes of zeros before it, and the limit is 4 GiB",
                            range_.dest, padding),
                state.origin("process.dest_index")};
        }
        if (range_.dest + range_.count > max_vertices) {
            throw Error{fmt::format("the destination would pass the limit of {} vertices", max_vertices),
                        state.origin("process.dest_index")};
        }
    }

    const MeshInfo& info() const override { return info_; }
    std::size_t vertex_count() const override { return std::max(earlier_count(), range_.dest + range_.count); }
    std::size_t index_count() const override { return triangles_.index_count(); }
    bool has_clip_codes() const override { return clipping_; }
    const Pipeline& pipeline() const override { return pipeline_; }
    std::optional<ClipStatus> clip_status() const override { return totals().status(); }

    ClipTotals totals() const override {
        const std::scoped_lock lock(mutex_);
        return totals_;
    }

    VertexChunk read_vertices(std::size_t first, std::size_t count, ChunkScratch& scratch) const override {
        const std::size_t stride = info_.layout.stride;
        scratch.vertices.resize(count * stride);
        scratch.clip_codes.resize(clipping_ ? count : 0);
        const std::size_t begin = std::clamp(range_.dest, first, first + count);
        const std::size_t processed = std::clamp(range_.dest + range_.count, first, first + count) - begin;
        if (processed < count || !pipeline_.plan().copying) read_earlier(first, count, scratch);

        if (processed > 0) {
            const std::size_t from = begin - range_.dest + range_.source;
            const auto dest = std::span{scratch.vertices}.subspan((begin - first) * stride);
            const auto codes = std::span{scratch.clip_codes}.subspan(clipping_ ? begin - first : 0);
            const ClipTotals totals =
                pipeline_.run(source_.read_vertices(from, processed, scratch.inner()).vertices, dest, codes, from);
            const std::scoped_lock lock(mutex_);
            totals_.merge(totals);
        }
        return {scratch.vertices, scratch.clip_codes};
    }

    std::span<const std::uint32_t> read_indices(std::size_t first, std::size_t count,
                                                ChunkScratch& scratch) const override {
        return triangles_.read(first, count, scratch);
    }

private:
    [[nodiscard]] std::size_t earlier_count() const { return earlier_ ? earlier_->vertex_count() : 0; }

    /// Fills the scratch with what the buffer held before the call.
    void read_earlier(std::size_t first, std::size_t count, ChunkScratch& scratch) const {
        std::ranges::fill(scratch.vertices, std::byte{0});
        std::ranges::fill(scratch.clip_codes, ClipCode{0});
        if (first >= earlier_count()) return;
        const std::size_t held = std::min(count, earlier_count() - first);
        const VertexChunk chunk = earlier_->read_vertices(first, held, scratch.inner());
        // Its stride may be padded.
        convert_vertices(earlier_->info().layout, chunk.vertices, info_.layout, scratch.vertices, held);
        if (clipping_) std::ranges::copy(chunk.clip_codes, scratch.clip_codes.begin());
    }

    const MeshStream& source_;
    const MeshStream* earlier_;
    CallRange range_;
    Pipeline pipeline_;
    KeptTriangles triangles_;
    bool clipping_;
    MeshInfo info_;
    mutable std::mutex mutex_;
    mutable ClipTotals totals_;
};

}  // namespace

Fvf earlier_fvf(const MeshStream& earlier, const RenderState& state) {
    const std::optional<Fvf> fvf = earlier.info().layout.fvf();
    if (!fvf) throw Error{"the destination's earlier contents have no FVF: " + why_no_fvf(earlier.info().layout)};
    if (state.call.dest_fvf && state.call.dest_fvf != fvf) {
        throw Error{fmt::format("the destination's FVF is given as {}, but its earlier contents are {}",
                                to_string(*state.call.dest_fvf), to_string(*fvf)),
                    state.origin("process.dest_fvf"), "leave the FVF out, or give earlier contents that have it"};
    }
    return *fvf;
}

std::unique_ptr<ProcessedStream> open_processed(const MeshStream& source, const RenderState& state,
                                                const MeshStream* earlier) {
    return std::make_unique<Call>(source, state, earlier);
}

}  // namespace vbproc
