// What the clip codes of a whole call say about the camera.
#include <fmt/core.h>

#include "core/rules/state_and_mesh.h"
#include "diagnose/wording.h"
#include "vbproc/diagnose.h"

namespace vbproc {
namespace {

Finding all_clipped_finding(const ClipTotals& totals, const RenderState& state) {
    const auto shared = static_cast<ClipCode>(totals.all & clip_bits::frustum);
    const bool too_near = (shared & clip_bits::front) != 0;
    const bool too_far = shared == clip_bits::back;
    Finding finding{
        .rule = &rules::all_vertices_clipped,
        .message = totals.vertex_count == 1
                       ? "the one vertex lies outside the frustum, and is stored in clip space"
                       : fmt::format("all {} vertices lie outside the frustum, and are stored in clip space",
                                     totals.vertex_count),
        .location = state.origin(too_far ? "transforms.projection" : "transforms.view"),
        .help = "add --fit for a camera that frames the mesh"};
    if (state.origin("transforms.view").file == "--fit") finding.help.clear();
    if (too_near) {
        // Behind the camera w is negative, which sets the side bits too; they would only mislead.
        finding.label = "the mesh is behind the camera, or nearer than the near plane";
    } else if (shared != 0) {
        finding.label = "the whole mesh is " + clip_code_words(shared);
    } else {
        finding.label = "the mesh lies on several sides of the view, so a large triangle may still cross it";
    }

    if (state.projection == Matrix{}) {
        finding.notes.emplace_back("the projection is the identity, which sees only x and y in -1..1 and z in 0..1");
    } else if (too_near && state.projection.rows[2][3] != 0) {
        const bool left_handed = state.projection.rows[2][3] > 0;
        finding.notes.push_back(
            fmt::format("the projection is {0}-handed and looks along {1}z, so the view must be "
                        "{0}-handed too",
                        left_handed ? "left" : "right", left_handed ? '+' : '-'));
    }
    return finding;
}

}  // namespace

Findings diagnose_clipping(const ClipTotals& totals, const OutputPlan& plan, const RenderState& state) {
    // A pretransformed vertex keeps its position wherever it lies.
    if (totals.outside_count == 0 || plan.pretransformed) return {};
    if (totals.outside_count == totals.vertex_count) return {all_clipped_finding(totals, state)};
    const bool one = totals.outside_count == 1;
    return {
        {.rule = &rules::vertices_clipped,
         .message = fmt::format("{} of {} vertices {} outside the frustum, and {} stored in clip space",
                                totals.outside_count, totals.vertex_count, one ? "lies" : "lie", one ? "is" : "are"),
         .notes = {fmt::format("{} {}", one ? "it is" : "they are",
                               clip_code_words(totals.any & clip_bits::frustum, one ? "and" : "or"))}}};
}

}  // namespace vbproc
