#pragma once

#include "io/gltf/document.h"
#include "io/scene/scene.h"

namespace vbproc::gltf {

/// The default scene, or else the first; with no scene, all nodes; with no node, all meshes.
/// Only the meshes and skins that it shows are read.
[[nodiscard]] Scene read_scene(const Document& document, ExpansionLimit& limit, Findings& warnings);

}  // namespace vbproc::gltf
