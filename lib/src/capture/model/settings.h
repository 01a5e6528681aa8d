#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "capture/model/objects.h"
#include "capture/model/slots.h"
#include "vbproc/render_state.h"

namespace vbproc::capture {

struct StreamSource {
    std::shared_ptr<DataBuffer> buffer;
    std::uint32_t offset = 0;
    std::uint32_t stride = 0;
};

/// D3DSTATEBLOCKTYPE.
enum class BlockType : std::uint32_t { all = 1, pixel, vertex };

/// What Set calls change and state blocks save, as far as vertices and the rules care: all of it for a device, and a
/// part for a state block. A sort with a single setting keeps it in slot 0.
struct Settings {
    Slots<std::optional<std::uint32_t>> render_states;  ///< Empty for the default.
    Slots<std::optional<std::uint32_t>> stage_states;   ///< Likewise; by `stage_key`.
    Slots<Matrix> transforms;
    Slots<Material> material;
    Slots<Viewport> viewport;
    Slots<Vec4> clip_planes;
    Slots<Light> lights;  ///< Their `enabled` means nothing: the switches are saved apart.
    Slots<bool> light_switches;
    Slots<std::shared_ptr<Image>> textures;
    Slots<StreamSource> streams;
    Slots<std::uint32_t> stream_frequencies;
    Slots<std::shared_ptr<DataBuffer>> indices;
    Slots<std::shared_ptr<Declaration>> declaration;
    Slots<std::shared_ptr<Object>> vertex_shader;
    Slots<std::shared_ptr<Object>> pixel_shader;

    [[nodiscard]] static Settings of_new_device();
    [[nodiscard]] static constexpr std::uint32_t stage_key(std::uint32_t stage, std::uint32_t state) {
        return stage << 8 | state;
    }

    /// What CreateStateBlock saves.
    [[nodiscard]] Settings part(BlockType type) const;
    void apply(const Settings& block);
    void capture(const Settings& device);
    /// Makes light `index` exist, if it does not, as Direct3D does: white, directional, along +z, and off.
    void define_light(std::uint32_t index);
};

struct StateBlock : Object {
    static constexpr bool is(Kind kind) { return kind == Kind::state_block; }

    Settings settings;
};

}  // namespace vbproc::capture
