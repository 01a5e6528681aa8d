// A .x file's frames and a glTF's nodes.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/wide_math.h"
#include "io/scene/expansion.h"

namespace vbproc {

inline constexpr std::size_t max_node_depth = 256;

struct SceneNode {
    std::string label;                       ///< For messages: "frame 'Arm'", "node 3".
    WideMatrix transform = widen(Matrix{});  ///< Into its parent's space.
    std::vector<std::size_t> children;       ///< A node with several parents appears under each.
    bool has_mesh = false;
    bool counts_as_level = true;  ///< A .x mesh is a node here, but no level of nesting in its file.
};

struct PlacedNode {
    std::size_t node = 0;
    WideMatrix transform{};  ///< Into the model's space.
};

/// The nodes that are no node's child.
[[nodiscard]] std::vector<std::size_t> parentless_nodes(std::span<const SceneNode> nodes);

/// Each appearance of a node with a mesh under `roots`, depth first. Throws Error at `model` for a cycle or too deep a
/// nesting among any of the nodes, and for a tree that unfolds past the limit.
[[nodiscard]] std::vector<PlacedNode> place_nodes(std::span<const SceneNode> nodes, std::span<const std::size_t> roots,
                                                  const ExpansionLimit& limit, const Location& model);

[[nodiscard]] Error nested_too_deep(const std::string& label, Location where);

}  // namespace vbproc
