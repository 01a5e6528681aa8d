// The rules, by topic. Each looks at one call and at the model as that call finds it, and changes neither.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>

#include "capture/model/step.h"
#include "capture/rules/finding_log.h"

namespace vbproc::capture {

// creation.cpp
void check_creation(FindingLog& log, const Step& step, Kind kind, const Description& resource);
/// "MANAGED".
[[nodiscard]] std::string_view to_string(Pool pool);

// locks.cpp
void check_lock(FindingLog& log, const Device& device, const DataBuffer& buffer, const Lock& lock);
void check_locked_bytes(FindingLog& log, const Device& device, const DataBuffer& buffer, std::int64_t offset,
                        std::span<const std::byte> bytes);
void check_present_while_locked(FindingLog& log, const Step& step, const DataBuffer& buffer);
void check_unlock_and_image_lock(FindingLog& log, const Step& step);

// vertex_format.cpp
void check_vertex_format(FindingLog& log, const Step& step, const Draw& draw);
void check_process_destination(FindingLog& log, const Step& step, const Draw& draw);

// inputs.cpp
void check_inputs(FindingLog& log, const Step& step, const Draw& draw);
void check_do_not_clip(FindingLog& log, const Step& step, const DataBuffer& buffer);

// scenes_and_targets.cpp
void check_scene_and_recording(FindingLog& log, const Step& step);
void check_targets_and_copies(FindingLog& log, const Step& step);
void check_draw_surroundings(FindingLog& log, const Step& step);

// samplers.cpp
class SamplerChecks {
public:
    void check(FindingLog& log, const Step& step);

private:
    void check_texture(FindingLog& log, const Step& step) const;

    /// For each format that was checked for vertex sampling, the call that refused it; empty once a check succeeds.
    std::map<std::uint32_t, std::optional<std::uint64_t>> refusals_;
};

// lifetimes.cpp
void check_reset_and_release(FindingLog& log, const Step& step);
void check_use_after_failed_reset(FindingLog& log, const Step& step);
void report_destroyed_object(FindingLog& log, const CallRecord& call, const ObjectTable::Entry& object);

}  // namespace vbproc::capture
