#include "io/scene/part.h"

#include <algorithm>
#include <cstring>

#include "core/bytes.h"

namespace vbproc {
namespace {

/// Finds the vertex, or the copy of it, that a corner should name. Subsets must come in order.
class VertexCopies {
public:
    static constexpr std::size_t bytes_per_vertex = 24;

    explicit VertexCopies(std::size_t vertex_count) : uses_(vertex_count, Use{}), newest_(vertex_count, none) {}

    std::uint32_t vertex_for(std::uint32_t vertex, std::uint32_t subset, const Vec3& normal) {
        // Past this, a corner gets a copy even if an equal one exists: a fan around one vertex must stay linear.
        constexpr int longest_search = 64;
        std::uint32_t copy = newest_[vertex];
        for (int step = 0; step < longest_search && copy != none && uses_[copy].subset == subset; ++step) {
            if (load_as<Bits>(&uses_[copy].normal) == load_as<Bits>(&normal) || uses_[copy].normal == normal)
                return copy;
            copy = uses_[copy].older;
        }
        const Use use{normal, subset, newest_[vertex]};
        if (use.older == none) {
            uses_[vertex] = use;
            return newest_[vertex] = vertex;
        }
        newest_[vertex] = static_cast<std::uint32_t>(uses_.size());
        uses_.push_back(use);
        originals_.push_back(vertex);
        return newest_[vertex];
    }

    /// For each copy, the vertex that it is a copy of.
    [[nodiscard]] std::span<const std::uint32_t> originals() const { return originals_; }

    /// Zero for a vertex that no corner names.
    [[nodiscard]] Buffer<Vec3> normals() const {
        Buffer<Vec3> normals(uses_.size());
        std::ranges::transform(uses_, normals.begin(), &Use::normal);
        return normals;
    }

private:
    static constexpr std::uint32_t none = 0xffffffff;
    using Bits = std::array<std::uint32_t, 3>;  ///< As which a NaN equals itself.

    struct Use {
        Vec3 normal{};
        std::uint32_t subset = 0;
        std::uint32_t older = none;  ///< The previous copy of the same vertex.
    };

    Buffer<Use> uses_;
    Buffer<std::uint32_t> newest_;
    Buffer<std::uint32_t> originals_;
};

Column with_copies(const Column& column, std::size_t vertex_count, std::span<const std::uint32_t> originals,
                   ExpansionLimit& limit) {
    const VertexElement& element = column.element;
    const std::size_t size = byte_size(element.type);
    const std::size_t total = vertex_count + originals.size();
    limit.spend(static_cast<double>(total * size), "the vertices that faces share");
    Buffer<std::byte> bytes(total * size);
    for (std::size_t i = 0; i < total; ++i) {
        const std::byte* from = column.vertex(i < vertex_count ? i : originals[i - vertex_count]) + element.offset;
        for (std::size_t word = 0; word < size; word += 4) std::memcpy(&bytes[i * size + word], from + word, 4);
    }
    return packed_column(element.type, element.usage, element.usage_index, share_bytes(std::move(bytes)));
}

}  // namespace

Column packed_column(DeclType type, DeclUsage usage, std::uint32_t usage_index, SharedBytes bytes) {
    return {{0, type, usage, static_cast<std::uint8_t>(usage_index)}, byte_size(type), std::move(bytes)};
}

const Column* Part::find(DeclUsage usage, std::uint32_t usage_index) const {
    const auto found = std::ranges::find_if(columns, [&](const Column& column) {
        return column.element.usage == usage && column.element.usage_index == usage_index;
    });
    return found == columns.end() ? nullptr : &*found;
}

void Part::add(Column column) {
    if (!find(column.element.usage, column.element.usage_index)) columns.push_back(std::move(column));
}

void split_shared_vertices(Part& part, const CornerNormals& corners, ExpansionLimit& limit) {
    const bool has_normals = !corners.indices.empty();
    if (!has_normals && part.subsets.size() < 2) return;

    limit.spend(static_cast<double>(part.vertex_count * VertexCopies::bytes_per_vertex),
                "the vertices that faces share");
    VertexCopies copies{part.vertex_count};
    for (std::uint32_t number = 0; number < part.subsets.size(); ++number) {
        const Subset& subset = part.subsets[number];
        for (std::size_t i = subset.first_index; i < subset.first_index + subset.index_count; ++i) {
            const Vec3 normal = has_normals ? corners.normals[corners.indices[i]] : Vec3{};
            part.indices[i] = copies.vertex_for(part.indices[i], number, normal);
        }
    }
    if (!copies.originals().empty()) {
        for (Column& column : part.columns) column = with_copies(column, part.vertex_count, copies.originals(), limit);
        part.vertex_count += copies.originals().size();
    }
    if (has_normals) part.add(packed_column(DeclType::float3, DeclUsage::normal, 0, share_bytes(copies.normals())));
}

}  // namespace vbproc
