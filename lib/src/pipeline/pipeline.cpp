#include "vbproc/pipeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "pipeline/block.h"
#include "pipeline/watcher.h"

namespace vbproc {
namespace {

/// The stages read wider vertices through a compact copy. No plain layout or destination is this wide.
constexpr std::size_t max_direct_stride = 256;
/// The last vertices of a call go through padded buffers, so that whole vectors serve them too.
constexpr std::size_t max_tail = 2 * max_lanes;
/// Smaller calls come from the cache, where prefetching only costs time.
constexpr std::size_t prefetch_from_bytes = 1UZ << 20;
constexpr std::size_t prefetch_distance = 2 * block_size;

/// Whether the stages can read each element of `plain` where it lies in `source`.
bool readable_in_place(const VertexLayout& source, const VertexLayout& plain) {
    return source.stride <= max_direct_stride && std::ranges::all_of(plain.elements, [&](const VertexElement& wanted) {
               const DeclType type = source.find(wanted.usage, wanted.usage_index)->type;
               const bool wider_floats = wanted.type < type && type <= DeclType::float4;
               return type == wanted.type || wider_floats || wanted.usage == DeclUsage::blendindices;
           });
}

/// Left uninitialised, so that a call on four vertices does not pay for it.
struct Workspace {
    BlockRows rows;
    alignas(64) std::array<std::byte, block_size * max_direct_stride + source_overread> source;
    alignas(64) std::array<std::byte, max_tail * max_direct_stride> dest;
    alignas(64) std::array<ClipCode, block_size> clip_codes;
};

}  // namespace

struct Pipeline::Setup {
    VertexLayout source;
    std::size_t vertex_size = 0;
    std::optional<VertexLayout> converted;  ///< What the stages read, if they cannot read `source`.
    OutputPlan plan;
    Fvf dest_fvf;
    Program program;
    std::vector<Stage> stages;

    /// Throws Error unless the other buffers have room for as many.
    std::size_t count_vertices(std::span<const std::byte> in, std::span<std::byte> out,
                               std::span<ClipCode> codes) const {
        const std::size_t count = in.size() < vertex_size ? 0 : (in.size() - vertex_size) / source.stride + 1;
        if (out.size() < count * program.dest.stride) {
            throw Error{fmt::format("the destination has {} bytes, and {} vertices need {}", out.size(), count,
                                    count * program.dest.stride)};
        }
        if (!codes.empty() && codes.size() < count) {
            throw Error{fmt::format("there is room for {} clip codes, and there are {} vertices", codes.size(), count)};
        }
        return count;
    }

    /// Points the block at a copy of its vertices, with zeros up to the next whole vector.
    void stage_source(std::span<const std::byte> in, Workspace& work, Block& block) const {
        const std::size_t stride = program.source.stride;
        std::size_t filled = block.count * stride;
        if (converted) {
            convert_vertices(source, in, *converted, work.source, block.count);
        } else {
            filled = std::min(filled, in.size());
            std::memcpy(work.source.data(), in.data(), filled);
        }
        const std::size_t padded_count = (block.count + max_lanes - 1) / max_lanes * max_lanes;
        std::memset(work.source.data() + filled, 0, padded_count * stride + source_overread - filled);
        block.source = work.source.data();
    }

    /// Calls `process` on a block of at most `max_tail` vertices that lies wholly in the workspace.
    template <class Process>
    void through_workspace(std::span<const std::byte> in, std::byte* out, Workspace& work, Block& block,
                           Process process) const {
        const std::size_t dest_bytes = block.count * program.dest.stride;
        stage_source(in, work, block);
        if (!plan.copying) std::memcpy(work.dest.data(), out, dest_bytes);
        block.dest = work.dest.data();
        block.clip_codes = work.clip_codes.data();
        block.lookahead = 0;
        process();
        std::memcpy(out, work.dest.data(), dest_bytes);
    }
};

Pipeline::Pipeline(const VertexLayout& source, const RenderState& state, std::span<const Subset> subsets,
                   std::vector<MaterialRun> runs) {
    require_source_layout(source);
    auto setup = std::make_shared<Setup>();
    setup->source = source;
    setup->vertex_size = source.vertex_size();
    setup->plan = plan_output(source, state);
    setup->dest_fvf = state.call.dest_fvf.value_or(setup->plan.required);
    if (setup->dest_fvf != setup->plan.required) {
        for (const Finding& finding : check_destination(setup->dest_fvf, setup->plan, source, state)) {
            if (finding.severity == Severity::error) throw Error{finding.message, finding.location, finding.help};
        }
    }

    if (VertexLayout plain = plain_layout(source); !readable_in_place(source, plain))
        setup->converted = std::move(plain);
    setup->program = compile(setup->converted ? *setup->converted : source, state, setup->plan, setup->dest_fvf);
    if (setup->program.lighting && !state.material)
        use_subset_materials(*setup->program.lighting, subsets, std::move(runs));
    setup->stages = list_stages(setup->program, StageSelection::needed);
    setup_ = std::move(setup);
}

const OutputPlan& Pipeline::plan() const {
    return setup_->plan;
}

Fvf Pipeline::dest_fvf() const {
    return setup_->dest_fvf;
}

ClipTotals Pipeline::run(std::span<const std::byte> source, std::span<std::byte> dest, std::span<ClipCode> clip_codes,
                         std::size_t first_vertex) const {
    const Setup& setup = *setup_;
    const Program& program = setup.program;
    const std::size_t count = setup.count_vertices(source, dest, clip_codes);
    if (count == 0) return {};
    const std::size_t source_stride = setup.source.stride;
    const std::size_t dest_stride = program.dest.stride;
    // Three vertices are at least `source_overread` bytes, so no load passes the caller's buffer.
    const std::size_t in_place = count <= max_tail ? 0 : (count - 3) / max_lanes * max_lanes;
    const bool prefetch = !setup.converted && count * (source_stride + dest_stride) >= prefetch_from_bytes;

    Workspace work;
    Block block{.rows = work.rows};
    for (std::size_t done = 0; done < in_place; done += block.count) {
        block.count = std::min(block_size, in_place - done);
        block.first_vertex = first_vertex + done;
        block.source = source.data() + done * source_stride;
        if (setup.converted) setup.stage_source(source.subspan(done * source_stride), work, block);
        block.dest = dest.data() + done * dest_stride;
        block.clip_codes = clip_codes.empty() ? work.clip_codes.data() : clip_codes.data() + done;
        block.lookahead = prefetch && done + block_size + prefetch_distance <= in_place ? prefetch_distance : 0;
        run_stages(program, setup.stages, block);
    }

    block.count = count - in_place;
    block.first_vertex = first_vertex + in_place;
    setup.through_workspace(source.subspan(in_place * source_stride), dest.data() + in_place * dest_stride, work, block,
                            [&] { run_stages(program, setup.stages, block); });
    if (!clip_codes.empty()) std::copy_n(work.clip_codes.begin(), block.count, clip_codes.subspan(in_place).begin());

    static constexpr Stage last{StageKind::reduce_totals};
    run_stages(program, {&last, 1}, block);
    return block.totals;
}

VertexTrace Pipeline::watch(std::span<const std::byte> source, std::span<std::byte> dest,
                            std::size_t first_vertex) const {
    const Setup& setup = *setup_;
    source = source.first(std::min(source.size(), setup.vertex_size));
    if (setup.count_vertices(source, dest, {}) == 0) throw Error{"the source holds no whole vertex to watch"};
    Workspace work;
    Block block{.rows = work.rows, .count = 1, .first_vertex = first_vertex};
    VertexTrace trace;
    setup.through_workspace(source, dest.data(), work, block, [&] { trace = watch_stages(setup.program, block); });
    return trace;
}

}  // namespace vbproc
