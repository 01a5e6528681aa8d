#include "jobs/call_verdict.h"

#include <iterator>
#include <ranges>

#include "vbproc/pipeline.h"

namespace vbproc {

CallVerdict judge_call(const MeshStream& mesh, const RenderState& state, const MeshStream* earlier,
                       Findings& findings) {
    const auto add = [&](Findings more) { findings.append_range(std::views::as_rvalue(more)); };
    const MeshInfo& info = mesh.info();
    const std::optional<Fvf> given = earlier ? earlier_fvf(*earlier, state) : state.call.dest_fvf;

    CallVerdict verdict{.source = info.layout, .plan = plan_output(info.layout, state)};
    verdict.dest = given.value_or(verdict.plan.required);
    verdict.dest_is_given = given.has_value();
    if (verdict.plan.diffuse == ColorOrigin::lit) verdict.material = material_origin(info, state);

    Findings broken = check_destination(verdict.dest, verdict.plan, info.layout, state);
    verdict.compatible = !has_errors(broken);
    add(std::move(broken));
    if (verdict.compatible && !earlier) add(diagnose_blank_destination(verdict.dest, verdict.plan, info.layout, state));
    add(diagnose_state(info, state, verdict.plan, mesh.vertex_count() != 0 && mesh.index_count() == 0));
    return verdict;
}

}  // namespace vbproc
