// AddRef, Release, and the calls that hand out a reference to an object that exists.
#include <array>

#include "capture/model/world.h"

namespace vbproc::capture {
namespace {

/// `expected` is what the model has in the place that the call asks about, and may have no address yet.
void hand_out(World& world, const Step& step, std::shared_ptr<Object> expected, Kind kind) {
    const std::uint64_t address = step.call.output();
    if (address == 0) return;
    if (auto known = world.objects.find(address); known && (!expected || known->kind == expected->kind)) {
        expected = std::move(known);
    }
    world.objects.hand_out(address, expected ? expected : make_stand_in(kind, step.call, step.device), step.call);
}

template <Kind Sort>
void get_by_address(World& world, const Step& step) {
    hand_out(world, step, nullptr, Sort);
}

void query_interface(World& world, const Step& step) {
    hand_out(world, step, step.self, Kind::other);
}

void add_ref(World& world, const Step& step) {
    world.objects.set_references(step.self, step.self->lifetime->references + 1, step.call);
}

void release(World& world, const Step& step) {
    Lifetime& lifetime = *step.self->lifetime;
    // One that began before this object was made is the end of an earlier object at the same address.
    if (!step.call.returned || step.call.number < lifetime.origin.next_number) return;
    const std::uint32_t one_less = lifetime.references == 0 ? 0 : lifetime.references - 1;
    const std::uint32_t recorded = step.call.result.kind == ValueKind::absent ? one_less : step.call.status();
    const bool is_device = step.self->kind == Kind::device;
    if (!is_device && lifetime.is_overtaken(step.call)) return;
    lifetime.counted_at = step.call.next_number;
    if (!is_device) return world.objects.set_references(step.self, recorded, step.call);

    // A device's recorded count includes one for each of its objects.
    step.device->held_elsewhere = recorded > one_less + step.device->held.size();
    world.objects.set_references(step.self, std::min(one_less, recorded), step.call);
}

void get_device(World& world, const Step& step) {
    hand_out(world, step, step.device, Kind::other);
}

void get_level(World& world, const Step& step) {
    // A reference to a level keeps the texture.
    const std::shared_ptr<Object> level(step.self, &step.addressed_image());
    if (step.call.output() != 0) world.objects.hand_out(step.call.output(), level, step.call);
}

void get_container(World& world, const Step& step) {
    const bool in_chain = step.self->lifetime->origin.number == step.device->swap_chain->lifetime->origin.number;
    hand_out(world, step, in_chain && !world.objects.find(step.call.output()) ? step.device->swap_chain : nullptr,
             Kind::other);
}

void get_swap_chain(World& world, const Step& step) {
    hand_out(world, step, step.call.dword(1) == 0 ? step.device->swap_chain : nullptr, Kind::swap_chain);
}

void get_device_back_buffer(World& world, const Step& step) {
    SwapChain& chain = *step.device->swap_chain;
    hand_out(world, step, step.call.dword(1) == 0 ? chain.back_buffer(step.call.dword(2)) : nullptr, Kind::surface);
}

void get_chain_back_buffer(World& world, const Step& step) {
    hand_out(world, step, step.self_as<SwapChain>().back_buffer(step.call.dword(1)), Kind::surface);
}

void get_render_target(World& world, const Step& step) {
    const std::uint32_t index = step.call.dword(1);
    hand_out(world, step, index < max_render_targets ? step.device->targets[index] : nullptr, Kind::surface);
}

void get_depth_surface(World& world, const Step& step) {
    hand_out(world, step, step.device->depth, Kind::surface);
}

void get_declaration(World& world, const Step& step) {
    hand_out(world, step, step.device->settings.declaration[0], Kind::declaration);
}

}  // namespace

std::shared_ptr<Object> make_stand_in(Kind kind, const CallRecord& call, const std::shared_ptr<Device>& device) {
    std::shared_ptr<Object> object = make_object(kind, call, kind == Kind::factory ? nullptr : device);
    object->described = false;
    return object;
}

Image& Step::addressed_image() const {
    auto& image = self_as<Image>();
    if (image.kind == Kind::surface || image.kind == Kind::volume) return image;
    return image.kind == Kind::cube_texture ? image.level(call.dword(1), call.dword(2)) : image.level(0, call.dword(1));
}

std::span<const Handler> reference_handlers() {
    using enum Interface;
    static constexpr auto rows = std::to_array<Handler>({
        {any, "QueryInterface", if_succeeded<query_interface>, Method::query_interface_or_add_ref},
        {any, "AddRef", add_ref, Method::query_interface_or_add_ref},
        {any, "Release", release, Method::release},
        {any, "GetDevice", if_succeeded<get_device>},
        {image, "GetSurfaceLevel", if_succeeded<get_level>},
        {image, "GetCubeMapSurface", if_succeeded<get_level>},
        {image, "GetVolumeLevel", if_succeeded<get_level>},
        {image, "GetContainer", if_succeeded<get_container>},
        {swap_chain, "GetBackBuffer", if_succeeded<get_chain_back_buffer>},
        {device, "GetBackBuffer", if_succeeded<get_device_back_buffer>},
        {device, "GetSwapChain", if_succeeded<get_swap_chain>},
        {device, "GetRenderTarget", if_succeeded<get_render_target>},
        {device, "GetDepthStencilSurface", if_succeeded<get_depth_surface>},
        {device, "GetVertexDeclaration", if_succeeded<get_declaration>},
        {device, "GetDirect3D", if_succeeded<get_by_address<Kind::factory>>},
        {device, "GetTexture", if_succeeded<get_by_address<Kind::texture>>},
        {device, "GetStreamSource", if_succeeded<get_by_address<Kind::vertex_buffer>>},
        {device, "GetIndices", if_succeeded<get_by_address<Kind::index_buffer>>},
        {device, "GetVertexShader", if_succeeded<get_by_address<Kind::shader>>},
        {device, "GetPixelShader", if_succeeded<get_by_address<Kind::shader>>},
    });
    return rows;
}

}  // namespace vbproc::capture
