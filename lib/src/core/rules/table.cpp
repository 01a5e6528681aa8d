#include <array>

#include "core/rules/capture_creation.h"
#include "core/rules/capture_device.h"
#include "core/rules/capture_draws.h"
#include "core/rules/capture_lifetime.h"
#include "core/rules/capture_locks.h"
#include "core/rules/destination.h"
#include "core/rules/differences.h"
#include "core/rules/fvf_spelling.h"
#include "core/rules/jobs.h"
#include "core/rules/lighting.h"
#include "core/rules/model_files.h"
#include "core/rules/raw_buffers.h"
#include "core/rules/scenes.h"
#include "core/rules/state_and_mesh.h"
#include "core/rules/state_values.h"
#include "vbproc/finding.h"

namespace vbproc {

std::span<const RuleGroup> rule_groups() {
    static constexpr std::array groups{
        RuleGroup{"The destination FVF", rules::destination_group},
        RuleGroup{"Lighting", rules::lighting_group},
        RuleGroup{"The state and the mesh", rules::state_and_mesh_group},
        RuleGroup{"Spelling an FVF", rules::fvf_spelling_group},
        RuleGroup{"Values in a state", rules::state_values_group},
        RuleGroup{"Model files", rules::model_files_group},
        RuleGroup{"Skins and .x materials", rules::scenes_group},
        RuleGroup{"Raw buffers", rules::raw_buffers_group},
        RuleGroup{"Jobs", rules::jobs_group},
        RuleGroup{"Differences between dumps", rules::differences_group},
        RuleGroup{"Captures: creating resources", rules::capture_creation_group},
        RuleGroup{"Captures: locks", rules::capture_locks_group},
        RuleGroup{"Captures: draws and ProcessVertices", rules::capture_draws_group},
        RuleGroup{"Captures: scenes, targets and samplers", rules::capture_device_group},
        RuleGroup{"Captures: Reset and lifetimes", rules::capture_lifetime_group},
    };
    return groups;
}

const Rule* find_rule(std::string_view id) {
    for (const RuleGroup& group : rule_groups()) {
        for (const Rule* rule : group.rules) {
            if (rule->id == id) return rule;
        }
    }
    return nullptr;
}

}  // namespace vbproc
