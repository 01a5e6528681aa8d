#include "capture/rules/checks.h"
#include "core/rules/capture_device.h"

namespace vbproc::capture {
namespace {

void check_bound_usage(FindingLog& log, const Step& step, std::size_t argument, std::uint32_t needed) {
    const auto surface = step.described_argument<Image>(argument);
    if (!surface || surface->has(needed)) return;
    log.add(rules::target_usage, step.call, surface.get())
        .says("this surface was not created as {}", needed == usage::render_target ? "RENDERTARGET" : "DEPTHSTENCIL");
}

void check_copy_end(FindingLog& log, const Step& step, std::size_t argument, std::string_view role, Pool needed) {
    const auto image = step.described_argument<Image>(argument);
    if (!image || image->pool == needed) return;
    log.add(rules::copy_pool, step.call, image.get())
        .says("the {} must be in {}, but is in {}", role, to_string(needed), to_string(image->pool));
}

void check_upload(FindingLog& log, const Step& step, std::size_t dest_argument) {
    check_copy_end(log, step, 1, "source", Pool::system_memory);
    check_copy_end(log, step, dest_argument, "destination", Pool::default_pool);
}

void check_read_back(FindingLog& log, const Step& step) {
    check_copy_end(log, step, 2, "destination", Pool::system_memory);
    if (const auto source = step.described_argument<Image>(1); source && source->multisample != 0) {
        log.add(rules::copy_pool, step.call, source.get()).says("a multisampled target cannot be read back");
    }
}

}  // namespace

void check_scene_and_recording(FindingLog& log, const Step& step) {
    switch (step.method) {
        case Method::begin_scene:
            if (const std::optional<std::uint64_t>& begun = step.device->scene_from) {
                log.add(rules::scene_unbalanced, step.call).says("the scene that call {} began is still open", *begun);
            }
            break;
        case Method::end_scene:
            if (!step.device->scene_from) log.add(rules::scene_unbalanced, step.call).says("no scene is open");
            break;
        case Method::begin_state_block:
        case Method::create_state_block:
        case Method::apply_or_capture:
            if (step.device->recording) {
                log.add(rules::state_block_misuse, step.call, step.self == step.device ? nullptr : step.self.get())
                    .says("the state block that call {} began is still being recorded", step.device->recording_from);
            }
            break;
        case Method::end_state_block:
            if (!step.device->recording)
                log.add(rules::state_block_misuse, step.call).says("no state block is being recorded");
            break;
        default:
            break;
    }
}

void check_targets_and_copies(FindingLog& log, const Step& step) {
    switch (step.method) {
        case Method::set_render_target:
            if (step.call.dword(1) == 0 && step.call.address(2) == 0) {
                log.add(rules::target_usage, step.call).says("render target 0 cannot be NULL");
            }
            return check_bound_usage(log, step, 2, usage::render_target);
        case Method::set_depth_surface:
            return check_bound_usage(log, step, 1, usage::depth_stencil);
        case Method::update_texture:
            return check_upload(log, step, 2);
        case Method::update_surface:
            return check_upload(log, step, 3);
        case Method::get_render_target_data:
            return check_read_back(log, step);
        default:
            break;
    }
}

void check_draw_surroundings(FindingLog& log, const Step& step) {
    const Device& device = *step.device;
    if (!device.scene_from) log.add(rules::draw_outside_scene, step.call);

    const Image* target = device.targets[0].get();
    const Image* depth = device.depth.get();
    if (!target || !depth || !target->described || !depth->described || !device.is_on(render_state::z_enable)) return;
    if (target->multisample != depth->multisample) {
        log.add(rules::multisample_mismatch, step.call, target)
            .says("the render target has multisample type {}, and the depth surface {}", target->multisample,
                  depth->multisample)
            .names(depth->whole().kind, *depth->lifetime);
    }
    // A size of 0 stands for the window's, which the capture may not give.
    if (depth->width != 0 && depth->height != 0 && (depth->width < target->width || depth->height < target->height)) {
        log.add(rules::depth_too_small, step.call, depth)
            .says("the depth surface is {}x{}, and the render target {}x{}", depth->width, depth->height, target->width,
                  target->height)
            .names(target->whole().kind, *target->lifetime);
    }
}

}  // namespace vbproc::capture
