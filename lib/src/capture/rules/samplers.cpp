#include "capture/rules/checks.h"
#include "core/rules/capture_device.h"

namespace vbproc::capture {
namespace {

enum class SamplerState : std::uint32_t { mag_filter = 5, min_filter = 6, max_anisotropy = 10, dmap_offset = 13 };

void check_sampler_state(FindingLog& log, const Call& call) {
    constexpr std::uint32_t anisotropic = 3;
    constexpr std::uint32_t documented_dmap_offset = 256;
    const std::uint32_t sampler = call.dword(1);
    if (!is_vertex_sampler(sampler)) return;
    const SamplerState state{call.dword(2)};
    const std::uint32_t value = call.dword(3);

    if ((state == SamplerState::min_filter || state == SamplerState::mag_filter) && value == anisotropic) {
        log.add(rules::vertex_sampler_filter, call, nullptr, call.dword(2))
            .says("sampler {} is a vertex sampler, and has no ANISOTROPIC filter", sampler);
    }
    const bool offset = state == SamplerState::dmap_offset && value != 0 && value != documented_dmap_offset;
    if (offset || (state == SamplerState::max_anisotropy && value > 1)) {
        log.add(rules::vertex_sampler_ignored_state, call, nullptr, call.dword(2))
            .says("sampler {} is a vertex sampler, and ignores {}", sampler, offset ? "DMAPOFFSET" : "MAXANISOTROPY");
    }
}

}  // namespace

void SamplerChecks::check(FindingLog& log, const Step& step) {
    const Call& call = step.call;
    if (step.method == Method::set_sampler_state) check_sampler_state(log, call);
    if (step.method == Method::set_texture) check_texture(log, step);
    if (step.method == Method::check_device_format && (call.dword(4) & usage::query_vertex_texture) != 0) {
        // A check may also fail for what else it asks, such as filtering, so any success clears the format.
        const auto entry = refusals_.try_emplace(call.dword(6), call.number).first;
        if (call.succeeded()) entry->second.reset();
    }
}

void SamplerChecks::check_texture(FindingLog& log, const Step& step) const {
    const auto texture = step.described_argument<Image>(2);
    if (!texture) return;
    const std::uint32_t sampler = step.call.dword(1);
    if (texture->pool == Pool::scratch && !(is_vertex_sampler(sampler) && step.device->in_software_mode())) {
        log.add(rules::texture_pool, step.call, texture.get())
            .says("sampler {} cannot read a SCRATCH texture", sampler);
    }
    const auto entry = is_vertex_sampler(sampler) ? refusals_.find(texture->format) : refusals_.end();
    if (entry == refusals_.end()) return;
    if (const std::optional<std::uint64_t>& refusal = entry->second) {
        log.add(rules::vertex_texture_format, step.call, texture.get())
            .says("call {} said that vertex samplers cannot read this texture's format", *refusal);
    }
}

}  // namespace vbproc::capture
