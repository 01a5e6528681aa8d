#include "io/scene/node_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace vbproc {
namespace {

/// Measures what lies under each node without unfolding it, so that the time is linear however nodes are shared.
class TreeSurvey {
public:
    TreeSurvey(std::span<const SceneNode> nodes, const Location& model)
        : nodes_(nodes), model_(model), subtrees_(nodes.size()) {
        for (std::size_t node = 0; node < nodes.size(); ++node) measure(node, 0);
    }

    [[nodiscard]] double appearances_under(std::size_t node) const { return subtrees_[node].appearances; }

private:
    enum class Progress : std::uint8_t { unseen, entered, measured };
    struct Subtree {
        Progress progress = Progress::unseen;
        std::size_t levels = 0;
        double appearances = 1;
    };

    const Subtree& measure(std::size_t index, std::size_t levels_above) {
        const SceneNode& node = nodes_[index];
        Subtree& subtree = subtrees_[index];
        if (subtree.progress == Progress::measured) return subtree;
        if (subtree.progress == Progress::entered) {
            throw Error{fmt::format("the hierarchy has a cycle: {} is its own ancestor", node.label), model_};
        }
        const std::size_t own_level = node.counts_as_level ? 1 : 0;
        if (levels_above + own_level > max_node_depth) throw nested_too_deep(node.label, model_);

        subtree = {Progress::entered, own_level};
        for (const std::size_t child : node.children) {
            const Subtree& below = measure(child, levels_above + own_level);
            subtree.levels = std::max(subtree.levels, own_level + below.levels);
            subtree.appearances += below.appearances;
        }
        if (subtree.levels > max_node_depth) throw nested_too_deep(node.label, model_);
        subtree.progress = Progress::measured;
        return subtree;
    }

    std::span<const SceneNode> nodes_;
    const Location& model_;
    std::vector<Subtree> subtrees_;
};

void place_subtree(std::span<const SceneNode> nodes, std::size_t index, const WideMatrix& parent,
                   std::vector<PlacedNode>& placed) {
    const SceneNode& node = nodes[index];
    const WideMatrix transform = multiply(node.transform, parent);
    if (node.has_mesh) placed.push_back({index, transform});
    for (const std::size_t child : node.children) place_subtree(nodes, child, transform, placed);
}

}  // namespace

std::vector<std::size_t> parentless_nodes(std::span<const SceneNode> nodes) {
    std::vector<bool> has_parent(nodes.size());
    for (const SceneNode& node : nodes) {
        for (const std::size_t child : node.children) has_parent[child] = true;
    }
    std::vector<std::size_t> roots;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (!has_parent[node]) roots.push_back(node);
    }
    return roots;
}

std::vector<PlacedNode> place_nodes(std::span<const SceneNode> nodes, std::span<const std::size_t> roots,
                                    const ExpansionLimit& limit, const Location& model) {
    const TreeSurvey survey{nodes, model};
    double repeats = -static_cast<double>(nodes.size());
    for (const std::size_t root : roots) repeats += survey.appearances_under(root);
    limit.require(repeats * ExpansionLimit::record_bytes, "the instances of nodes");

    std::vector<PlacedNode> placed;
    for (const std::size_t root : roots) place_subtree(nodes, root, widen(Matrix{}), placed);
    return placed;
}

Error nested_too_deep(const std::string& label, Location where) {
    return Error{fmt::format("the nesting at {} is deeper than the limit of {}", label, max_node_depth),
                 std::move(where)};
}

}  // namespace vbproc
