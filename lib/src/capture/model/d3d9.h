// The numbers of d3d9.h and d3d9types.h that the model and its rules need.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace vbproc::capture {

enum class Pool : std::uint32_t { default_pool, managed, system_memory, scratch };
inline constexpr std::array<std::string_view, 4> pool_names{"DEFAULT", "MANAGED", "SYSTEMMEM", "SCRATCH"};

namespace usage {
inline constexpr std::uint32_t render_target = 0x1;
inline constexpr std::uint32_t depth_stencil = 0x2;
inline constexpr std::uint32_t write_only = 0x8;
inline constexpr std::uint32_t software_processing = 0x10;
inline constexpr std::uint32_t do_not_clip = 0x20;
inline constexpr std::uint32_t dynamic = 0x200;
inline constexpr std::uint32_t auto_mipmap = 0x400;
inline constexpr std::uint32_t query_vertex_texture = 0x100000;
inline constexpr std::uint32_t any_target = render_target | depth_stencil;
}  // namespace usage

namespace lock_flag {
inline constexpr std::uint32_t read_only = 0x10;
inline constexpr std::uint32_t no_overwrite = 0x1000;
inline constexpr std::uint32_t discard = 0x2000;
}  // namespace lock_flag

/// D3DCREATE_*_VERTEXPROCESSING.
namespace processing {
inline constexpr std::uint32_t software = 0x20;
inline constexpr std::uint32_t hardware = 0x40;
inline constexpr std::uint32_t mixed = 0x80;
}  // namespace processing

namespace status {
inline constexpr std::uint32_t ok = 0;
inline constexpr std::uint32_t device_lost = 0x88760868;
}  // namespace status

/// D3DTS_*.
namespace transform {
inline constexpr std::uint32_t view = 2;
inline constexpr std::uint32_t projection = 3;
inline constexpr std::uint32_t texture0 = 16;
inline constexpr std::uint32_t world0 = 256;
}  // namespace transform

/// D3DRS_*.
namespace render_state {
inline constexpr std::uint32_t z_enable = 7;
inline constexpr std::uint32_t fog_start = 36;
inline constexpr std::uint32_t fog_end = 37;
inline constexpr std::uint32_t fog_density = 38;
inline constexpr std::uint32_t clipping = 136;
inline constexpr std::uint32_t count = 210;
}  // namespace render_state

/// D3DTSS_*.
namespace stage_state {
inline constexpr std::uint32_t color_op = 1;
inline constexpr std::uint32_t texcoord_index = 11;
inline constexpr std::uint32_t transform_flags = 24;
}  // namespace stage_state

/// The bit fields of SetStreamSourceFreq's setting.
namespace frequency {
inline constexpr std::uint32_t indexed_data = 1U << 30;
inline constexpr std::uint32_t instance_data = 2U << 30;
inline constexpr std::uint32_t count_mask = indexed_data - 1;
}  // namespace frequency

inline constexpr std::uint32_t format_index32 = 102;
inline constexpr std::uint32_t max_streams = 16;
inline constexpr std::uint32_t max_render_targets = 4;
inline constexpr std::uint32_t pixel_sampler_count = 16;
inline constexpr std::uint32_t displacement_sampler = 256;
inline constexpr std::uint32_t last_vertex_sampler = 260;

[[nodiscard]] constexpr bool is_vertex_sampler(std::uint32_t sampler) {
    return sampler > displacement_sampler && sampler <= last_vertex_sampler;
}

/// D3DPRESENT_PARAMETERS, as a call flattens it.
struct PresentParameters {
    static constexpr std::uint32_t lockable_back_buffer = 0x1;

    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t format = 0;
    std::uint32_t back_buffer_count = 0;
    std::uint32_t multisample = 0;
    std::uint32_t multisample_quality = 0;
    std::uint32_t swap_effect = 0;
    std::uint32_t window = 0;
    std::uint32_t windowed = 0;
    std::uint32_t auto_depth = 0;
    std::uint32_t depth_format = 0;
    std::uint32_t flags = 0;
};

}  // namespace vbproc::capture
