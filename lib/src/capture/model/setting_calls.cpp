// The Set calls that a state block can record, and the blocks' own calls.
#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "capture/model/world.h"

namespace vbproc::capture {
namespace {

/// Where a Set call goes.
Settings& destination(const Step& step) {
    return step.device->recording ? *step.device->recording : step.device->settings;
}

/// A number that the device has no slot for sets nothing that matters here.
template <class T, class Given>
void set(const Step& step, Slots<T> Settings::* sort, std::uint32_t key, Given&& value) {
    if ((step.device->settings.*sort).find(key)) (destination(step).*sort).set(key, std::forward<Given>(value));
}

template <class T>
void set_structure(const Step& step, Slots<T> Settings::* sort, std::uint32_t key, std::size_t argument) {
    if (const auto value = step.call.structure<T>(argument)) set(step, sort, key, *value);
}

void set_render_state(World&, const Step& step) {
    set(step, &Settings::render_states, step.call.dword(1), step.call.dword(2));
}

void set_stage_state(World&, const Step& step) {
    const Call& call = step.call;
    if (call.dword(1) >= max_stages || call.dword(2) > 0xff) return;
    set(step, &Settings::stage_states, Settings::stage_key(call.dword(1), call.dword(2)), call.dword(3));
}

void set_transform(World&, const Step& step) {
    set_structure(step, &Settings::transforms, step.call.dword(1), 2);
}

void multiply_transform(World&, const Step& step) {
    Slots<Matrix>& transforms = step.device->settings.transforms;
    const Matrix* current = transforms.find(step.call.dword(1));
    const auto factor = step.call.structure<Matrix>(2);
    if (current && factor) transforms.set(step.call.dword(1), *factor * *current);
}

void set_material(World&, const Step& step) {
    set_structure(step, &Settings::material, 0, 1);
}

void set_viewport(World&, const Step& step) {
    set_structure(step, &Settings::viewport, 0, 1);
}

void set_clip_plane(World&, const Step& step) {
    set_structure(step, &Settings::clip_planes, step.call.dword(1), 2);
}

/// Any DWORD may number a light. Those past the first few thousand are left out, to keep the slots short.
bool make_light(const Step& step) {
    constexpr std::size_t most_lights = 4096;
    const std::uint32_t index = step.call.dword(1);
    Settings& settings = destination(step);
    const bool is_new = settings.lights.find(index) == nullptr && settings.light_switches.find(index) == nullptr;
    if (is_new && std::max(settings.lights.size(), settings.light_switches.size()) >= most_lights) return false;
    if (!step.device->recording) settings.define_light(index);
    return true;
}

void set_light(World&, const Step& step) {
    // Light is D3DLIGHT9 with a switch after it.
    const auto fields = step.call.structure<std::array<std::byte, offsetof(Light, enabled)>>(2);
    if (!fields || !make_light(step)) return;
    Light light;
    store_as(&light, *fields);
    destination(step).lights.set(step.call.dword(1), light);
}

void enable_light(World&, const Step& step) {
    if (make_light(step)) destination(step).light_switches.set(step.call.dword(1), step.call.dword(2) != 0);
}

void set_texture(World&, const Step& step) {
    set(step, &Settings::textures, step.call.dword(1), object_to_bind<Image>(step, 2, Kind::texture));
}

void set_stream_source(World&, const Step& step) {
    const Call& call = step.call;
    set(step, &Settings::streams, call.dword(1),
        StreamSource{object_to_bind<DataBuffer>(step, 2, Kind::vertex_buffer), call.dword(3), call.dword(4)});
}

void set_stream_frequency(World&, const Step& step) {
    set(step, &Settings::stream_frequencies, step.call.dword(1), step.call.dword(2));
}

void set_indices(World&, const Step& step) {
    set(step, &Settings::indices, 0, object_to_bind<DataBuffer>(step, 1, Kind::index_buffer));
}

void set_declaration(World&, const Step& step) {
    set(step, &Settings::declaration, 0, object_to_bind<Declaration>(step, 1, Kind::declaration));
}

void set_fvf(World&, const Step& step) {
    const Fvf fvf{step.call.dword(1)};
    // Programs that use declarations often call SetFVF(0), which Direct3D ignores.
    if (fvf.code() == 0) return;
    std::shared_ptr<Declaration>& declaration = step.device->fvf_declarations[fvf.code()];
    if (!declaration) {
        declaration = make<Declaration>(Kind::declaration, step.call, step.device);
        declaration->fvf = fvf;
        const VertexLayout layout{fvf};
        for (const VertexElement& element : layout.elements) declaration->add(0, element);
    }
    set(step, &Settings::declaration, 0, declaration);
}

template <auto Sort>
void set_shader(World&, const Step& step) {
    std::shared_ptr<Object> shader = object_to_bind<Object>(step, 1, Kind::shader);
    if (!shader || shader->kind == Kind::shader) set(step, Sort, 0, std::move(shader));
}

void begin_state_block(World&, const Step& step) {
    step.device->recording.emplace();
    step.device->recording_from = step.call.number;
}

void apply_state_block(World&, const Step& step) {
    step.device->settings.apply(step.self_as<StateBlock>().settings);
}

void capture_state_block(World&, const Step& step) {
    step.self_as<StateBlock>().settings.capture(step.device->settings);
}

}  // namespace

std::span<const Handler> setting_handlers() {
    using enum Interface;
    static constexpr auto rows = std::to_array<Handler>({
        {device, "SetRenderState", if_succeeded<set_render_state>},
        {device, "SetTextureStageState", if_succeeded<set_stage_state>},
        {device, "SetSamplerState", nullptr, Method::set_sampler_state},
        {device, "SetTransform", if_succeeded<set_transform>},
        {device, "MultiplyTransform", if_succeeded<multiply_transform>},
        {device, "SetMaterial", if_succeeded<set_material>},
        {device, "SetViewport", if_succeeded<set_viewport>},
        {device, "SetClipPlane", if_succeeded<set_clip_plane>},
        {device, "SetLight", if_succeeded<set_light>},
        {device, "LightEnable", if_succeeded<enable_light>},
        {device, "SetTexture", if_succeeded<set_texture>, Method::set_texture, objects_at<2>},
        {device, "SetStreamSource", if_succeeded<set_stream_source>, Method::other, objects_at<2>},
        {device, "SetStreamSourceFreq", if_succeeded<set_stream_frequency>},
        {device, "SetIndices", if_succeeded<set_indices>, Method::other, objects_at<1>},
        {device, "SetVertexDeclaration", if_succeeded<set_declaration>, Method::other, objects_at<1>},
        {device, "SetFVF", if_succeeded<set_fvf>},
        {device, "SetVertexShader", if_succeeded<set_shader<&Settings::vertex_shader>>, Method::other, objects_at<1>},
        {device, "SetPixelShader", if_succeeded<set_shader<&Settings::pixel_shader>>, Method::other, objects_at<1>},
        {device, "BeginStateBlock", if_succeeded<begin_state_block>, Method::begin_state_block},
        {state_block, "Apply", if_succeeded<apply_state_block>, Method::apply_or_capture},
        {state_block, "Capture", if_succeeded<capture_state_block>, Method::apply_or_capture},
    });
    return rows;
}

}  // namespace vbproc::capture
