// Highway compiles this file once for each instruction set, and with it the -inl.h files, which therefore have no
// include guards. Each group of them uses the groups above it.

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <numbers>
#include <utility>

#include "core/bytes.h"
#include "core/strided_copy.h"
#include "core/words.h"
#include "pipeline/block.h"
#include "system/simd_targets.h"
#include "vbproc/pipeline.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pipeline/simd/kernel.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();

#include "pipeline/simd/vectors-inl.h"

#include "pipeline/simd/exponential-inl.h"
#include "pipeline/simd/transpose-inl.h"

#include "pipeline/simd/geometry-inl.h"
#include "pipeline/simd/light-inl.h"

#include "pipeline/simd/blend-inl.h"
#include "pipeline/simd/color-inl.h"
#include "pipeline/simd/material-inl.h"
#include "pipeline/simd/screen-inl.h"
#include "pipeline/simd/texcoord-inl.h"

namespace vbproc::HWY_NAMESPACE {
namespace {

void copy_elements(const Program& program, const Block& block) {
    static constexpr Vec4 zeros{};
    for (const Copy& copy : program.copies) {
        const void* from = copy.from ? static_cast<const void*>(block.source + *copy.from) : &zeros;
        copy_strided(copy.bytes, from, copy.from ? program.source.stride : 0, block.dest + copy.to, program.dest.stride,
                     block.count);
    }
}

void run_stage_list(const Program& program, std::span<const Stage> stages, Block& block) {
    // The stages take turns on a block, which would leave the memory bus idle until the next is touched. A long list
    // prefetches a share before each stage. In a short one the shares would stall, so `project` prefetches as it goes.
    const bool in_shares = block.lookahead != 0 && stages.size() > 5;
    const std::size_t share = in_shares ? hwy::DivCeil(block.count, stages.size()) : 0;
    std::size_t prefetched = 0;
    for (const auto [kind, argument] : stages) {
        if (in_shares && prefetched < block.count) {
            const std::size_t count = std::min(share, block.count - prefetched);
            prefetch(source_element(program, block, 0), block.lookahead + prefetched, count);
            prefetch({block.dest, program.dest.stride}, block.lookahead + prefetched, count);
            prefetched += count;
        }
        switch (kind) {
            case StageKind::fetch:
                fetch(program, block);
                break;
            case StageKind::blend_weights:
                blend_weights(program, block);
                break;
            case StageKind::blend:
                blend(program, static_cast<Space>(argument), block);
                break;
            case StageKind::transform:
                transform(program, static_cast<Space>(argument), block);
                break;
            case StageKind::user_planes:
                user_planes(program, block);
                break;
            case StageKind::project:
                project(program, block, in_shares ? 0 : block.lookahead);
                break;
            case StageKind::pass_position:
                pass_position(program, block);
                break;
            case StageKind::transform_normal:
                transform_normal(program, block);
                break;
            case StageKind::normalize_normal:
                normalize_normal(block);
                break;
            case StageKind::eye:
                eye(program, block);
                break;
            case StageKind::vertex_color:
                vertex_color(program, argument, block);
                break;
            case StageKind::begin_lighting:
                begin_lighting(*program.lighting, static_cast<DiffuseFrom>(argument), block);
                break;
            case StageKind::light:
                add_light(program.lighting->lights[argument], block);
                break;
            case StageKind::write_diffuse:
                write_diffuse(program, static_cast<DiffuseFrom>(argument), block);
                break;
            case StageKind::fog:
                fog(*program.fog, block);
                break;
            case StageKind::write_specular:
                write_specular(program, block);
                break;
            case StageKind::point_size:
                point_size(program, block);
                break;
            case StageKind::texcoords:
                texcoords(program, program.generated_sets[argument], block);
                break;
            case StageKind::copy:
                copy_elements(program, block);
                break;
            case StageKind::reduce_totals:
                reduce_totals(block);
                break;
        }
    }
}

}  // namespace
}  // namespace vbproc::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vbproc {

HWY_EXPORT(run_stage_list);

namespace {

/// Asked once, before `use_simd_target` hides any.
const std::vector<std::int64_t>& runnable_targets() {
    static const std::vector<std::int64_t> targets = [] {
        std::vector<std::int64_t> best_first;
        for (std::int64_t rest = (hwy::SupportedTargets() | HWY_STATIC_TARGET) & HWY_TARGETS; rest != 0;
             rest &= rest - 1) {
            best_first.push_back(rest & -rest);
        }
        return best_first;
    }();
    return targets;
}

}  // namespace

void run_stages(const Program& program, std::span<const Stage> stages, Block& block) {
    HWY_DYNAMIC_DISPATCH(run_stage_list)(program, stages, block);
}

std::vector<std::string> simd_targets() {
    std::vector<std::string> names;
    for (const std::int64_t target : runnable_targets()) names.emplace_back(hwy::TargetName(target));
    return names;
}

void use_simd_target(const std::string& name) {
    for (const std::int64_t target : runnable_targets()) {
        if (equal_ignoring_case(name, hwy::TargetName(target))) return hwy::DisableTargets(target - 1);
    }
    throw Error{in_quotes(name) + " is not an instruction set that this CPU runs",
                {},
                "choose " + listed(simd_targets(), "or") + "; AVX3 is AVX-512"};
}

}  // namespace vbproc
#endif
