#include "vbproc/diagnose.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/rules/state_and_mesh.h"
#include "core/words.h"
#include "diagnose/state_checks.h"
#include "pipeline/causes.h"

namespace vbproc {

Findings diagnose_state(const MeshInfo& mesh, const RenderState& state, const OutputPlan& plan, bool is_point_cloud) {
    const Situation situation{mesh, state, plan, is_point_cloud};
    Findings findings;
    check_lights(situation, findings);
    check_darkness(situation, findings);
    check_normals(situation, findings);
    check_missing_inputs(situation, findings);
    check_idle_settings(situation, findings);
    return findings;
}

Findings diagnose_blank_destination(Fvf dest, const OutputPlan& plan, const VertexLayout& source,
                                    const RenderState& state) {
    if (plan.copying) return {};
    std::vector<std::string> blank;
    for (const VertexElement& element : VertexLayout{dest}.elements) {
        if (filling_of(element, plan, source) == Filling::kept) blank.push_back(fvf_element_name(element));
    }
    if (blank.empty()) return {};
    return {{.rule = &rules::no_copy_without_dest,
             .message = fmt::format("the dump's {} {} zero", listed(blank), blank.size() == 1 ? "stays" : "stay"),
             .location = state.origin("process.flags"),
             .label = "DONOTCOPYDATA keeps the destination's earlier contents there, and none are given",
             .help = "give the earlier contents with --dest FILE, or drop DONOTCOPYDATA to copy from the source"}};
}

MaterialOrigin material_origin(const MeshInfo& mesh, const RenderState& state) {
    if (state.material) return MaterialOrigin::state;
    const bool own =
        std::ranges::any_of(mesh.subsets, [](const Subset& subset) { return subset.material.has_value(); });
    return own ? MaterialOrigin::mesh : MaterialOrigin::white_default;
}

std::string_view to_string(MaterialOrigin origin) {
    constexpr std::array<std::string_view, 3> names{"the state", "the mesh", "the white default"};
    return names.at(std::to_underlying(origin));
}

}  // namespace vbproc
