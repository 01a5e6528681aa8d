#include "vbproc/compare.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "compare/element_comparer.h"
#include "compare/wording.h"
#include "system/parallel.h"

namespace vbproc {
namespace {

template <class T>
bool same_bytes(std::span<const T> a, std::span<const T> b) {
    return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size_bytes()) == 0;
}

template <class Item>
void tally_item(ItemTally<Item>& tally, std::size_t number, const Item& a, const Item& b) {
    if (tally.count++ < differences_shown) tally.first.push_back({number, a, b});
}

/// The same range of both sides.
struct ChunkPair {
    ChunkScratch scratch_a;
    ChunkScratch scratch_b;
    std::size_t first = 0;
    bool alike = true;  ///< Whether the lists that are gone through in order, clip codes or indices, are the same.
    VertexChunk a;
    VertexChunk b;
    std::vector<ElementTally> tallies;
    std::span<const std::uint32_t> indices_a;
    std::span<const std::uint32_t> indices_b;
};

std::vector<ElementComparer> common_elements(const MeshInfo& a, const MeshInfo& b, const Tolerances& tolerances) {
    std::vector<ElementComparer> comparers;
    for (const VertexElement& in_a : a.layout.elements) {
        if (const VertexElement* in_b = b.layout.find(in_a.usage, in_a.usage_index)) {
            comparers.emplace_back(a, in_a, b, *in_b, tolerances);
        }
    }
    return comparers;
}

void compare_vertices(const DifferenceWording& words, const Tolerances& tolerances, Comparison& result) {
    const MeshStream& a = words.a.mesh;
    const MeshStream& b = words.b.mesh;
    const std::vector<ElementComparer> comparers = common_elements(a.info(), b.info(), tolerances);
    const bool same_layout = a.info().layout == b.info().layout;
    std::vector<ElementTally> totals(comparers.size());
    ItemTally<ClipCode> clip_codes;

    const auto compare_chunk = [&](std::size_t first, std::size_t count, ChunkPair& pair) {
        pair.first = first;
        pair.a = a.read_vertices(first, count, pair.scratch_a);
        pair.b = b.read_vertices(first, count, pair.scratch_b);
        pair.alike = !a.has_clip_codes() || !b.has_clip_codes() || same_bytes(pair.a.clip_codes, pair.b.clip_codes);
        pair.tallies.clear();
        if (same_layout && same_bytes(pair.a.vertices, pair.b.vertices)) return;
        for (const ElementComparer& comparer : comparers) {
            pair.tallies.push_back(comparer.compare(pair.a.vertices, pair.b.vertices, first));
        }
    };
    const auto add_up = [&](const ChunkPair& pair) {
        for (std::size_t i = 0; i < pair.tallies.size(); ++i) totals[i].merge(pair.tallies[i]);
        for (std::size_t i = 0; !pair.alike && i < pair.a.clip_codes.size(); ++i) {
            const ClipCode in_a = pair.a.clip_codes[i];
            if (in_a != pair.b.clip_codes[i]) tally_item(clip_codes, pair.first + i, in_a, pair.b.clip_codes[i]);
        }
    };
    const std::size_t step = chunk_vertex_count(std::max(a.info().layout.stride, b.info().layout.stride));
    parallel_ranges_in_order<ChunkPair>(result.vertex_count, step, compare_chunk, add_up);

    for (std::size_t i = 0; i < comparers.size(); ++i) {
        if (totals[i].count == 0) continue;
        result.elements.push_back(comparers[i].summary(totals[i]));
        result.findings.push_back(words.element(result.elements.back()));
    }
    if (clip_codes.count != 0) result.findings.push_back(words.clip_codes(clip_codes));
}

bool winds_the_other_way(const IndexTriple& a, const IndexTriple& b) {
    return b == IndexTriple{a[0], a[2], a[1]} || b == IndexTriple{a[2], a[1], a[0]} ||
           b == IndexTriple{a[1], a[0], a[2]};
}

/// Both have the same number of indices.
TriangleTally compare_triangles(const MeshStream& a, const MeshStream& b) {
    TriangleTally tally;
    parallel_ranges_in_order<ChunkPair>(
        a.index_count(), chunk_index_count,
        [&](std::size_t first, std::size_t count, ChunkPair& pair) {
            pair.first = first;
            pair.indices_a = a.read_indices(first, count, pair.scratch_a);
            pair.indices_b = b.read_indices(first, count, pair.scratch_b);
            pair.alike = same_bytes(pair.indices_a, pair.indices_b);
        },
        [&](const ChunkPair& pair) {
            for (std::size_t i = 0; !pair.alike && i < pair.indices_a.size(); i += 3) {
                const IndexTriple in_a{pair.indices_a[i], pair.indices_a[i + 1], pair.indices_a[i + 2]};
                const IndexTriple in_b{pair.indices_b[i], pair.indices_b[i + 1], pair.indices_b[i + 2]};
                if (in_a == in_b) continue;
                tally_item(tally, (pair.first + i) / 3, in_a, in_b);
                tally.reversed += winds_the_other_way(in_a, in_b) ? 1 : 0;
            }
        });
    return tally;
}

/// A stage that is not listed is not live either.
bool draw_alike(TexcoordIndices a, TexcoordIndices b) {
    a.resize(std::max(a.size(), b.size()));
    b.resize(a.size());
    return a == b;
}

}  // namespace

Comparison compare_meshes(const ComparedSide& a, const ComparedSide& b, const Tolerances& tolerances) {
    const DifferenceWording words{a, b};
    const MeshInfo& info_a = a.mesh.info();
    const MeshInfo& info_b = b.mesh.info();
    Comparison result{.vertex_count = std::min(a.mesh.vertex_count(), b.mesh.vertex_count())};
    Findings& findings = result.findings;

    if (!std::ranges::is_permutation(info_a.layout.elements, info_b.layout.elements))
        findings.push_back(words.layouts());
    if (a.mesh.vertex_count() != b.mesh.vertex_count()) findings.push_back(words.vertex_counts());
    compare_vertices(words, tolerances, result);

    if (a.mesh.index_count() == b.mesh.index_count()) {
        const TriangleTally triangles = compare_triangles(a.mesh, b.mesh);
        if (triangles.count != 0) findings.push_back(words.triangles(triangles));
    } else if (a.mesh.index_count() != 0 && b.mesh.index_count() != 0) {
        findings.push_back(words.triangle_counts());
    }
    if (info_a.texcoord_index && info_b.texcoord_index && !draw_alike(*info_a.texcoord_index, *info_b.texcoord_index)) {
        findings.push_back(words.texcoord_indices());
    }
    return result;
}

}  // namespace vbproc
