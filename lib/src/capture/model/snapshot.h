// A call's state and layout in the forms that the file readers give, for the pipeline.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "capture/model/device.h"
#include "capture/model/draw.h"
#include "vbproc/render_state.h"

namespace vbproc::capture {

struct Snapshot {
    /// One that the pipeline takes: an illegal value is left at its default, and only lights that are on are listed.
    RenderState state;
    /// What that leaves out, by path, as in RenderState::origins.
    std::map<std::string, std::string, std::less<>> comments;
};

[[nodiscard]] Snapshot snapshot_of(const Device& device, const Draw& draw);

/// The format's elements, stream after stream with no padding. Of two with the same usage, the first counts.
/// Texcoord sets past the eighth, which no stage can name, are left out.
[[nodiscard]] VertexLayout layout_of(const Draw& draw);

}  // namespace vbproc::capture
