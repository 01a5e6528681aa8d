// Makes one mesh of a model that has many.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "core/wide_math.h"
#include "io/scene/part.h"
#include "vbproc/finding.h"

namespace vbproc {

/// What a node can show: a .x mesh is one part, and a glTF mesh has some.
using Shape = std::vector<Part>;
/// The bones that a shape's blend indices number.
using Skin = std::vector<Bone>;

struct Placement {
    std::size_t shape = 0;
    WideMatrix transform{};
    std::optional<std::size_t> skin;
};

struct Scene {
    std::vector<Shape> shapes;
    std::vector<Skin> skins;
    std::vector<Placement> placements;
    /// glTF turns the triangles of a mirrored mesh round, so that their fronts stay outside. Direct3D does not.
    bool mirroring_reverses_winding = false;
};

/// The placed parts one after another, transformed, and with every element that any of them has. Vertices are worked
/// out as they are read, so an instance takes no memory for them. Throws Error at `model` past a limit.
[[nodiscard]] std::unique_ptr<MeshStream> merge_scene(Scene scene, const ExpansionLimit& limit, const Location& model,
                                                      Findings& warnings);

}  // namespace vbproc
