#pragma once

#include <filesystem>
#include <memory>

#include "jobs/job.h"
#include "vbproc/pipeline.h"

namespace vbproc {

/// The inputs of one ProcessVertices call, for the commands that take a single mesh.
struct SingleCall {
    RenderState state;  ///< With the camera fitted, if that was asked for.
    std::unique_ptr<MeshStream> mesh;
    std::unique_ptr<MeshStream> earlier;  ///< May be null.

    /// `options` has `mesh`, `state`, `call` and `source`. Throws Error.
    template <class Options>
    SingleCall(Job& job, const Options& options, Findings& warnings)
        : state(job.load_state(options.state, options.call, warnings)),
          mesh(job.open_source(options.mesh, options.source, warnings)) {
        if (options.call.dest) job.guard().add_input(*options.call.dest);
        earlier = Job::open_earlier(options.call, mesh->info().layout, state, warnings);
        if (options.state.fit) fit_camera(*mesh, state);
    }

    /// Adds the findings about the call to `report`, and says whether it can be made. If it cannot, the report
    /// compares the layouts.
    [[nodiscard]] bool judge(Report& report) const;

    /// Adds the view and the projection that `--fit` chose to `report`.
    void describe_camera(Report& report) const;
};

}  // namespace vbproc
