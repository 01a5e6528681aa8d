#include <utility>

#include "capture/rules/checks.h"
#include "core/rules/capture_creation.h"

namespace vbproc::capture {
namespace {

/// Empty if the usages are legal.
std::string_view usage_problem(Kind kind, const Description& resource) {
    const bool flat_texture = kind == Kind::texture || kind == Kind::cube_texture;
    if (kind == Kind::surface) return {};
    if (!flat_texture && resource.has(usage::render_target)) return "RENDERTARGET";
    if (!flat_texture && resource.has(usage::depth_stencil)) return "DEPTHSTENCIL";
    if (!flat_texture && resource.has(usage::auto_mipmap)) return "AUTOGENMIPMAP";
    if (resource.has(usage::dynamic) && resource.has(usage::any_target)) return "both DYNAMIC and a target";
    if (Image::is(kind) && resource.has(usage::write_only)) return "WRITEONLY";
    const bool cpu_pool = resource.pool == Pool::system_memory || resource.pool == Pool::scratch;
    return cpu_pool && resource.has(usage::auto_mipmap) ? "AUTOGENMIPMAP outside DEFAULT and MANAGED" : "";
}

}  // namespace

std::string_view to_string(Pool pool) {
    return pool <= Pool::scratch ? pool_names[std::to_underlying(pool)] : "an unknown pool";
}

void check_creation(FindingLog& log, const Step& step, Kind kind, const Description& resource) {
    bool legal = true;
    const auto report = [&](const Rule& rule) {
        legal = legal && rule.severity != Severity::error;
        return log.add(rule, step.call, nullptr, shape_of(resource));
    };
    const std::string_view noun = to_string(kind);
    const std::string_view pool = to_string(resource.pool);
    const bool is_buffer = DataBuffer::is(kind);
    const bool managed = resource.pool == Pool::managed;

    if (managed && resource.has(usage::dynamic))
        report(rules::dynamic_managed).says("a DYNAMIC {} cannot be MANAGED", noun);
    if (managed && step.device->extended)
        report(rules::ex_managed).says("a 9Ex device has no MANAGED pool for this {}", noun);
    if (!is_buffer && resource.has(usage::any_target) && resource.pool != Pool::default_pool) {
        report(rules::target_pool).says("a {} that is drawn into must be in DEFAULT, not in {}", noun, pool);
    }
    if (is_buffer ? resource.pool == Pool::scratch : kind == Kind::surface && managed) {
        report(rules::pool_invalid).says("this {} cannot be in {}", is_buffer ? noun : "offscreen plain surface", pool);
    }
    if (const std::string_view problem = usage_problem(kind, resource); !problem.empty()) {
        report(rules::usage_invalid).says("this {} cannot be {}", noun, problem);
    }
    if (!is_buffer) return;

    if (resource.length == 0) {
        report(rules::buffer_too_small).says("this {} has a length of 0", noun);
    } else if (resource.length < resource.fvf.stride()) {
        report(rules::buffer_too_small)
            .says("the buffer has {} bytes, but one vertex of {} takes {}", resource.length, to_string(resource.fvf),
                  resource.fvf.stride());
    }
    if (resource.has(usage::software_processing) && step.device->has(processing::hardware)) {
        report(rules::software_usage_on_hardware_device)
            .says("this {} asks for software processing, which the device does not have", noun)
            .names(Kind::device, *step.device->lifetime);
    }
    if (legal && resource.pool == Pool::default_pool && !resource.has(usage::write_only)) {
        report(rules::default_not_writeonly).says("this DEFAULT {} is not WRITEONLY", noun);
    }
}

}  // namespace vbproc::capture
