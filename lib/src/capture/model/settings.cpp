#include "capture/model/settings.h"

#include "core/d3d_states.h"

namespace vbproc::capture {
namespace {

template <class Visit>
void for_each_sort(Settings& to, const Settings& from, Visit visit) {
    visit(to.render_states, from.render_states);
    visit(to.stage_states, from.stage_states);
    visit(to.transforms, from.transforms);
    visit(to.material, from.material);
    visit(to.viewport, from.viewport);
    visit(to.clip_planes, from.clip_planes);
    visit(to.lights, from.lights);
    visit(to.light_switches, from.light_switches);
    visit(to.textures, from.textures);
    visit(to.streams, from.streams);
    visit(to.stream_frequencies, from.stream_frequencies);
    visit(to.indices, from.indices);
    visit(to.declaration, from.declaration);
    visit(to.vertex_shader, from.vertex_shader);
    visit(to.pixel_shader, from.pixel_shader);
}

/// A VERTEXSTATE block holds every render state that touches vertices.
bool is_vertex_render_state(std::uint32_t number) {
    const auto* state = find_render_state(number);
    return state != nullptr && state->kind != DwordKind::unused;
}

/// Of those that anything here reads.
bool is_pixel_render_state(std::uint32_t number) {
    return number == render_state::z_enable || number == render_state::fog_start || number == render_state::fog_end ||
           number == render_state::fog_density;
}

}  // namespace

Settings Settings::of_new_device() {
    Settings settings;
    settings.render_states.fill(0, render_state::count);
    for (std::uint32_t stage = 0; stage < max_stages; ++stage) {
        for (const std::uint32_t state :
             {stage_state::color_op, stage_state::texcoord_index, stage_state::transform_flags}) {
            settings.stage_states.set(stage_key(stage, state), std::nullopt);
        }
    }
    settings.transforms.set(transform::view, {});
    settings.transforms.set(transform::projection, {});
    settings.transforms.fill(transform::texture0, max_stages);
    settings.transforms.fill(transform::world0, max_world_matrices);
    settings.material.set(0, {});
    settings.viewport.set(0, {});
    settings.clip_planes.fill(0, max_clip_planes);
    settings.textures.fill(0, pixel_sampler_count);
    settings.textures.fill(displacement_sampler, last_vertex_sampler - displacement_sampler + 1);
    settings.streams.fill(0, max_streams);
    settings.stream_frequencies.fill(0, max_streams, 1);
    settings.indices.set(0, nullptr);
    settings.declaration.set(0, nullptr);
    settings.vertex_shader.set(0, nullptr);
    settings.pixel_shader.set(0, nullptr);
    return settings;
}

Settings Settings::part(BlockType type) const {
    if (type == BlockType::all) return *this;
    if (type == BlockType::pixel) {
        Settings block{.render_states = render_states, .stage_states = stage_states, .pixel_shader = pixel_shader};
        block.render_states.keep_if(is_pixel_render_state);
        return block;
    }
    Settings block{.render_states = render_states,
                   .stage_states = stage_states,
                   .lights = lights,
                   .light_switches = light_switches,
                   .stream_frequencies = stream_frequencies,
                   .declaration = declaration,
                   .vertex_shader = vertex_shader};
    block.render_states.keep_if(is_vertex_render_state);
    block.stage_states.keep_if([](std::uint32_t key) { return (key & 0xff) != stage_state::color_op; });
    return block;
}

void Settings::apply(const Settings& block) {
    const std::shared_ptr<Declaration> earlier = declaration[0];
    for (const auto& [index, light] : block.lights) define_light(index);
    for (const auto& [index, enabled] : block.light_switches) define_light(index);
    for_each_sort(*this, block, [](auto& to, const auto& from) { to.overwrite_with(from); });
    // A block that was saved with no declaration leaves the device its own.
    if (!declaration[0]) declaration.set(0, earlier);
}

void Settings::capture(const Settings& device) {
    for_each_sort(*this, device, [](auto& to, const auto& from) { to.refresh_from(from); });
}

void Settings::define_light(std::uint32_t index) {
    if (lights.find(index)) return;
    lights.set(index, {.type = LightType::directional, .diffuse = {1, 1, 1, 0}, .direction = {0, 0, 1}});
    light_switches.set(index, false);
}

}  // namespace vbproc::capture
