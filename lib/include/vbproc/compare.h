#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vbproc/finding.h"
#include "vbproc/mesh.h"

namespace vbproc {

/// Floats agree if |a - b| <= absolute + relative * max(|a|, |b|). NaN always equals NaN.
struct Tolerances {
    std::optional<double> absolute;  ///< Empty: 1e-3 for x and y of an XYZRHW position, else 1e-6.
    std::optional<double> screen;    ///< For those x and y alone, in place of `absolute`.
    double relative = 1e-5;
    std::uint32_t color_steps = 0;  ///< Of 1/255, in each channel.
    bool exact = false;             ///< Bit for bit, whatever the others say.
};

/// One vertex's element on both sides. A colour is r, g, b, a from 0 to 255.
struct DifferingVertex {
    std::size_t vertex = 0;
    Vec4 a{};
    Vec4 b{};
    std::uint32_t component = 0;  ///< The one that is furthest off...
    double amount = 0;            ///< ...and by how much; infinite if only one side is finite.
};

/// A usual mistake that turns one side's values into the other's.
struct DifferenceCause {
    enum class Kind : std::uint8_t {
        a_in_clip_space,  ///< Off screen; the other side is projected.
        b_in_clip_space,
        half_pixel,  ///< b = a + (x, y).
        y_flipped,   ///< b = y - a, in the second component.
        v_flipped,   ///< Likewise.
        z_negated,
        red_blue_swapped,
    };

    Kind kind{};
    float x = 0;
    float y = 0;
    std::size_t vertex_count = 0;  ///< How many of the differing vertices it explains.
};

struct ElementDifference {
    VertexElement element;         ///< As in a.
    std::uint32_t components = 0;  ///< How many both sides have.
    std::size_t vertex_count = 0;  ///< Those that differ; never 0.
    DifferingVertex worst;
    std::vector<DifferingVertex> first;  ///< The first few.
    std::vector<DifferenceCause> causes;
};

struct Comparison {
    std::size_t vertex_count = 0;  ///< How many both sides have.
    std::vector<ElementDifference> elements;
    Findings findings;  ///< All that differs, in words; empty if the two agree.
};

/// A mesh or a dump, and what messages call it.
struct ComparedSide {
    const MeshStream& mesh;
    std::string name;
};

/// Compares layouts and counts, and then the elements, clip codes, indices and `texcoord_index` that both sides have.
/// It streams, on all threads. Findings are placed in `b`. Throws Error if a side cannot be read.
[[nodiscard]] Comparison compare_meshes(const ComparedSide& a, const ComparedSide& b, const Tolerances& tolerances);

}  // namespace vbproc
