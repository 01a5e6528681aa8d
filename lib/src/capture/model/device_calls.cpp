// A device's own life: creation, Reset, loss, frames, scenes, targets and fences.
#include <algorithm>
#include <array>

#include "capture/model/world.h"

namespace vbproc::capture {
namespace {

void create_factory(World& world, const Step& step) {
    const bool extended = step.call.signature->name.ends_with("Ex");
    const std::uint64_t address = extended ? step.call.output() : step.call.result.number;
    if (address == 0) return;
    const auto factory = make<Factory>(Kind::factory, step.call, {});
    factory->extended = extended;
    world.objects.add_new(address, factory, step.call);
}

/// Makes the implicit surfaces anew, binds them, and fits the viewport to them.
void set_up_targets(Device& device, const Call& call, std::size_t parameters_argument) {
    SwapChain& chain = *device.swap_chain;
    chain.parameters = call.structure<PresentParameters>(parameters_argument).value_or(chain.parameters);
    chain.lifetime->origin = call;
    chain.back_buffers.clear();
    const PresentParameters& parameters = chain.parameters;
    device.auto_depth =
        parameters.auto_depth != 0 ? chain.make_surface(usage::depth_stencil, parameters.depth_format) : nullptr;
    device.targets = {chain.back_buffer(0)};
    device.depth = device.auto_depth;

    const Viewport& earlier = device.settings.viewport[0];
    device.settings.viewport.set(0, {0, 0, parameters.width, parameters.height, earlier.min_z, earlier.max_z});
}

void default_z_enable(Device& device) {
    device.settings.render_states.set(render_state::z_enable, device.auto_depth ? 1 : 0);
}

void create_device(World& world, const Step& step) {
    const Call& call = step.call;
    if (call.output() == 0) return;
    const auto device = make<Device>(Kind::device, call, {});
    device->device = device;
    device->extended = step.self_as<Factory>().extended || call.signature->interface_name().ends_with("Ex");
    device->behavior = call.dword(4);
    device->swap_chain = make<SwapChain>(Kind::swap_chain, call, device);
    set_up_targets(*device, call, 5);
    default_z_enable(*device);
    world.objects.add_new(call.output(), device, call);
}

void reset_device(World&, const Step& step) {
    Device& device = *step.device;
    device.loss = {};
    if (!step.call.succeeded()) {
        if (!device.extended) device.loss.failed_reset = step.call.number;
        return;
    }
    if (device.extended) return set_up_targets(device, step.call, 1);
    device.settings = Settings::of_new_device();
    device.recording.reset();
    device.scene_from.reset();
    device.software_switch = false;
    set_up_targets(device, step.call, 1);
    default_z_enable(device);
}

void test_cooperative_level(World&, const Step& step) {
    LossState& loss = step.device->loss;
    loss.lost_presents = 0;
    loss.lost_at = step.call.status() == status::device_lost ? std::optional{step.call.number} : std::nullopt;
}

void present(World& world, const Step& step) {
    std::erase_if(world.locked, [](const auto& entry) { return entry.second.expired(); });
    for (const auto& [place, locked] : world.locked) {
        const std::shared_ptr<DataBuffer> buffer = locked.lock();
        if (buffer->device.lock() == step.device) world.observer.on_present_while_locked(step, *buffer);
    }

    Device& device = *step.device;
    auto& recent = device.recent_presents;
    recent[device.present_count++ % recent.size()] = step.call.number;
    device.done_before = std::max(device.done_before, recent[device.present_count % recent.size()]);
    if (step.call.status() == status::device_lost) ++device.loss.lost_presents;
    ++world.frame;
}

void begin_scene(World&, const Step& step) {
    step.device->scene_from = step.call.number;
}

void end_scene(World&, const Step& step) {
    step.device->scene_from.reset();
}

void set_render_target(World&, const Step& step) {
    const std::uint32_t index = step.call.dword(1);
    if (index >= max_render_targets) return;
    const auto& target = step.device->targets[index] = object_to_bind<Image>(step, 2, Kind::surface);
    if (index == 0 && target && target->described) {
        step.device->settings.viewport.set(0, {.width = target->width, .height = target->height});
    }
}

void set_depth_surface(World&, const Step& step) {
    step.device->depth = object_to_bind<Image>(step, 1, Kind::surface);
}

void set_software_processing(World&, const Step& step) {
    step.device->software_switch = step.call.dword(1) != 0;
}

void issue_query(World&, const Step& step) {
    step.self_as<Query>().issued_at = step.call.number;
}

void get_query_data(World&, const Step& step) {
    const Query& query = step.self_as<Query>();
    if (!query.event || step.call.status() != status::ok) return;
    step.device->done_before = std::max(step.device->done_before, query.issued_at);
}

}  // namespace

std::span<const Handler> device_handlers() {
    using enum Interface;
    static constexpr auto rows = std::to_array<Handler>({
        {none, "Direct3DCreate9", create_factory},
        {factory, "CreateDevice", if_succeeded<create_device>},
        {factory, "CheckDeviceFormat", nullptr, Method::check_device_format},
        {device, "Reset", reset_device, Method::reset},
        {device, "TestCooperativeLevel", test_cooperative_level, Method::test_cooperative_level},
        {device, "Present", present, Method::present},
        {swap_chain, "Present", present, Method::present},
        {device, "BeginScene", if_succeeded<begin_scene>, Method::begin_scene},
        {device, "EndScene", if_succeeded<end_scene>, Method::end_scene},
        {device, "SetRenderTarget", if_succeeded<set_render_target>, Method::set_render_target, objects_at<2>},
        {device, "SetDepthStencilSurface", if_succeeded<set_depth_surface>, Method::set_depth_surface, objects_at<1>},
        {device, "SetSoftwareVertexProcessing", if_succeeded<set_software_processing>},
        {query, "Issue", if_succeeded<issue_query>},
        {query, "GetData", if_succeeded<get_query_data>},
        // Pixels are not modelled, but these calls are judged.
        {device, "UpdateTexture", nullptr, Method::update_texture, objects_at<1, 2>},
        {device, "UpdateSurface", nullptr, Method::update_surface, objects_at<1, 3>},
        {device, "GetRenderTargetData", nullptr, Method::get_render_target_data, objects_at<1, 2>},
        {device, "GetFrontBufferData", nullptr, Method::other, objects_at<2>},
        {swap_chain, "GetFrontBufferData", nullptr, Method::other, objects_at<1>},
        {device, "StretchRect", nullptr, Method::other, objects_at<1, 3>},
        {device, "ColorFill", nullptr, Method::other, objects_at<1>},
        {device, "ComposeRects", nullptr, Method::other, objects_at<1, 2, 3, 5>},
        {device, "SetCursorProperties", nullptr, Method::other, objects_at<3>},
    });
    return rows;
}

}  // namespace vbproc::capture
