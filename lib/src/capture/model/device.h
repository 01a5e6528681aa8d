#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>

#include "capture/model/objects.h"
#include "capture/model/settings.h"

namespace vbproc::capture {

/// The objects that the program holds references to, by the call that took the first.
using HeldObjects = std::map<std::uint64_t, std::shared_ptr<Object>>;

/// What has happened since the last Reset, of whatever result.
struct LossState {
    std::optional<std::uint64_t> failed_reset;  ///< That Reset, if it failed and the device has not been used since.
    std::optional<std::uint64_t> lost_at;       ///< The last TestCooperativeLevel, if it gave DEVICELOST.
    std::uint32_t lost_presents = 0;            ///< Those that gave DEVICELOST since either call.
};

struct Device : Object {
    static constexpr bool is(Kind kind) { return kind == Kind::device; }
    /// How many frames the GPU may be behind.
    static constexpr std::size_t frame_latency = 3;

    bool extended = false;  ///< A 9Ex device.
    std::uint32_t behavior = 0;
    bool software_switch = false;  ///< SetSoftwareVertexProcessing.

    Settings settings = Settings::of_new_device();
    std::optional<Settings> recording;
    std::uint64_t recording_from = 0;
    std::optional<std::uint64_t> scene_from;  ///< The BeginScene of the open scene.
    std::unordered_map<std::uint32_t, std::shared_ptr<Declaration>> fvf_declarations;

    std::shared_ptr<SwapChain> swap_chain;
    std::shared_ptr<Image> auto_depth;
    std::array<std::shared_ptr<Image>, max_render_targets> targets;
    std::shared_ptr<Image> depth;

    HeldObjects held;
    /// Its last Release left a count that `held` does not explain, so it may live on.
    bool held_elsewhere = false;
    LossState loss;

    std::uint64_t present_count = 0;
    std::array<std::uint64_t, frame_latency + 1> recent_presents{};  ///< Their call numbers, as a ring.
    std::uint64_t done_before = 0;                                   ///< The GPU has finished every earlier call.

    /// Whether it was created with this kind of vertex processing.
    [[nodiscard]] bool has(std::uint32_t processing_flag) const { return (behavior & processing_flag) != 0; }
    [[nodiscard]] bool in_software_mode() const {
        return has(processing::software) || (has(processing::mixed) && software_switch);
    }
    /// Whether the GPU reads this buffer in place, which is when DISCARD and NOOVERWRITE act.
    [[nodiscard]] bool reads_in_place(const DataBuffer& buffer) const {
        return buffer.pool == Pool::default_pool && !has(processing::software);
    }
    /// Whether a lock with these flags undefines the buffer's contents.
    [[nodiscard]] bool discards(const DataBuffer& buffer, std::uint32_t flags) const {
        const std::uint32_t deciding = lock_flag::discard | lock_flag::no_overwrite | lock_flag::read_only;
        return reads_in_place(buffer) && (flags & deciding) == lock_flag::discard;
    }
    /// Whether a render state that defaults to TRUE is on.
    [[nodiscard]] bool is_on(std::uint32_t state) const { return settings.render_states[state].value_or(1) != 0; }
};

}  // namespace vbproc::capture
