#include "capture/model/snapshot.h"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "core/d3d_states.h"

namespace vbproc::capture {
namespace {

bool same_bits(const Matrix& a, const Matrix& b) {
    using Bits = std::array<std::uint32_t, 16>;
    return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
}

std::string illegal(std::uint32_t value) {
    return fmt::format("the program set {0} ({0:#x}), which is illegal; this is the default", value);
}

void copy_transforms(const Settings& settings, RenderState& state) {
    for (const auto& [key, matrix] : settings.transforms) {
        if (key == transform::view) {
            state.view = matrix;
        } else if (key == transform::projection) {
            state.projection = matrix;
        } else if (key < transform::world0) {
            state.texture_matrices.at(key - transform::texture0) = matrix;
        } else if (!same_bits(matrix, Matrix{})) {
            state.worlds.resize(key - transform::world0 + 1);
            state.worlds.back() = matrix;
        }
    }
}

void copy_render_states(const Settings& settings, Snapshot& snapshot) {
    for (const auto& [number, value] : settings.render_states) {
        if (!value) continue;
        const auto* state = find_render_state(number);
        if (state && state->kind != DwordKind::unused && !state->apply(snapshot.state, *value)) {
            snapshot.comments[fmt::format("render_states.{}", state->name)] = illegal(*value);
        }
    }
}

void copy_lights(const Settings& settings, Snapshot& snapshot) {
    std::vector<Light>& lights = snapshot.state.lights;
    for (const auto& [index, light] : settings.lights) {
        if (!settings.light_switches[index]) continue;
        if (lights.size() == max_lights) {
            snapshot.comments["lights"] = fmt::format("more than these {} were on", max_lights);
            return;
        }
        if (index != lights.size()) {
            snapshot.comments[fmt::format("lights.{}", lights.size())] = fmt::format("the device's light {}", index);
        }
        lights.push_back(light);
    }
}

/// Stages are listed up to the last that has a texture or a setting of its own.
void copy_stages(const Settings& settings, Snapshot& snapshot) {
    constexpr std::uint32_t disable = 1;
    std::vector<TextureStage>& stages = snapshot.state.stages;
    std::size_t listed = 0;
    for (std::uint32_t number = 0; number < max_stages; ++number) {
        const auto setting = [&](std::uint32_t state) {
            return settings.stage_states[Settings::stage_key(number, state)];
        };
        TextureStage& stage = stages.emplace_back();
        stage.has_texture = settings.textures[number] != nullptr;
        // Of a new device's stages, only the first is on.
        const std::optional<std::uint32_t> operation = setting(stage_state::color_op);
        stage.disabled = operation ? *operation == disable : number > 0;
        stage.transform_flags = setting(stage_state::transform_flags).value_or(0);

        const std::uint32_t index = setting(stage_state::texcoord_index).value_or(number);
        if (index != number && !find_stage_state(stage_state::texcoord_index)->apply(stage, index)) {
            stage.texcoord_index = number;
            snapshot.comments[fmt::format("texture_stages.{}.TEXCOORDINDEX", number)] = illegal(index);
        }
        if (stage.has_texture || stage.transform_flags != 0 || index != number) listed = number + 1;
    }
    stages.resize(listed);
}

}  // namespace

Snapshot snapshot_of(const Device& device, const Draw& draw) {
    const Settings& settings = device.settings;
    Snapshot snapshot;
    RenderState& state = snapshot.state;
    copy_transforms(settings, state);
    copy_render_states(settings, snapshot);
    copy_lights(settings, snapshot);
    copy_stages(settings, snapshot);
    state.viewport = settings.viewport[0];
    state.material = settings.material[0];
    for (const auto& [index, plane] : settings.clip_planes) state.clip_planes.at(index) = plane;
    state.call.flags = draw.flags;
    if (draw.dest && draw.dest->fvf.code() != 0) state.call.dest_fvf = draw.dest->fvf;
    return snapshot;
}

VertexLayout layout_of(const Draw& draw) {
    VertexLayout layout;
    for (const StreamInput& stream : draw.streams) {
        for (const VertexElement& element : stream.format->elements) {
            const bool for_shaders = element.usage == DeclUsage::texcoord && element.usage_index >= max_texcoord_sets;
            if (!for_shaders && !layout.find(element.usage, element.usage_index))
                layout.append(element.type, element.usage, element.usage_index);
        }
    }
    return layout;
}

}  // namespace vbproc::capture
