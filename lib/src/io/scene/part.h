// One mesh of a model that has many, in its own coordinates and with its own vertex elements.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "io/scene/expansion.h"
#include "vbproc/mesh.h"

namespace vbproc {

/// Bytes that keep alive whatever holds them, so that a column can point into a file's buffer.
using SharedBytes = std::shared_ptr<const std::byte>;

template <class T>
[[nodiscard]] SharedBytes share_bytes(Buffer<T> items) {
    const auto owner = std::make_shared<const Buffer<T>>(std::move(items));
    return {owner, reinterpret_cast<const std::byte*>(owner->data())};
}

/// One element of every vertex of a part. Vertex i has it at `bytes + i * stride + element.offset`.
struct Column {
    VertexElement element;
    std::uint32_t stride = 0;
    SharedBytes bytes;

    [[nodiscard]] const std::byte* vertex(std::size_t index) const { return bytes.get() + index * stride; }
};

/// A column with nothing between its values.
[[nodiscard]] Column packed_column(DeclType type, DeclUsage usage, std::uint32_t usage_index, SharedBytes bytes);

struct Part {
    std::size_t vertex_count = 0;
    std::vector<Column> columns;
    Buffer<std::uint32_t> indices;  ///< A triangle list, in range.
    std::vector<Subset> subsets;    ///< In order; they cover `indices`.

    // What `WeightCollector` had to change, for the model's warnings.
    std::size_t trimmed_vertices = 0;
    std::size_t unweighted_vertices = 0;

    /// Null if the part has no such element.
    [[nodiscard]] const Column* find(DeclUsage usage, std::uint32_t usage_index = 0) const;
    /// Does nothing if the part has this element already.
    void add(Column column);
};

/// Normals that belong to the corners of triangles, and not to vertices.
struct CornerNormals {
    std::span<const Vec3> normals;
    std::span<const std::uint32_t> indices;  ///< Into `normals`, one for each index of the part; or none.
};

/// Lighting takes one material and one normal for a vertex. So a vertex that several subsets use, or that has several
/// normals, stays where it is for its first use and gets a copy at the end for each other.
void split_shared_vertices(Part& part, const CornerNormals& corners, ExpansionLimit& limit);

}  // namespace vbproc
