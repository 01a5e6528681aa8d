#include "vbproc/prepare.h"

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "core/bytes.h"
#include "io/geometry/smooth_normals.h"
#include "io/geometry/spatial.h"

namespace vbproc {
namespace {

bool holds_floats(const VertexElement& element) {
    return element.type <= DeclType::float4;
}

/// `layout` itself if the changes can be made to floats that it has, else its plain form, with a normal if asked.
VertexLayout changeable_layout(const VertexLayout& layout, const Preparation& preparation) {
    const bool is_packed = std::ranges::any_of(layout.elements, [&](const VertexElement& element) {
        if (element.usage == DeclUsage::texcoord) return preparation.flip_v && !holds_floats(element);
        return is_spatial(element.usage) && (preparation.flip_z || preparation.gen_normals) &&
               (!holds_floats(element) || component_count(element.type) < 3);
    });
    if (!preparation.gen_normals || layout.find(DeclUsage::normal)) return is_packed ? plain_layout(layout) : layout;
    VertexLayout with_normal = layout;
    with_normal.append(DeclType::float3, DeclUsage::normal);
    return plain_layout(with_normal);
}

/// The same transform in a world whose z is negated.
void mirror_z(Matrix& matrix) {
    for (float& value : matrix.rows[2]) value = 0 - value;
    for (Vec4& row : matrix.rows) row[2] = 0 - row[2];
}

/// Changes the layout and makes the flips, a chunk at a time.
class PreparedStream final : public MeshStream {
public:
    PreparedStream(std::unique_ptr<MeshStream> source, const Preparation& preparation)
        : source_(std::move(source)), info_(source_->info()), flip_winding_(preparation.flip_winding) {
        info_.layout = changeable_layout(info_.layout, preparation);
        for (const VertexElement& element : info_.layout.elements) {
            const std::uint32_t floats = holds_floats(element) ? component_count(element.type) : 0;
            if (preparation.flip_z && is_spatial(element.usage) && floats > 2) z_offsets_.push_back(element.offset + 8);
            if (preparation.flip_v && element.usage == DeclUsage::texcoord && floats > 1)
                v_offsets_.push_back(element.offset + 4);
        }
        if (!preparation.flip_z) return;
        for (Bone& bone : info_.bones) mirror_z(bone.offset);
    }

    const MeshInfo& info() const override { return info_; }
    std::size_t vertex_count() const override { return source_->vertex_count(); }
    std::size_t index_count() const override { return source_->index_count(); }
    bool has_clip_codes() const override { return source_->has_clip_codes(); }
    std::optional<ClipStatus> clip_status() const override { return source_->clip_status(); }
    std::vector<MaterialRun> material_runs() const override { return source_->material_runs(); }

    VertexChunk read_vertices(std::size_t first, std::size_t count, ChunkScratch& scratch) const override {
        const VertexChunk chunk = source_->read_vertices(first, count, scratch.inner());
        const bool same_layout = source_->info().layout == info_.layout;
        if (count == 0 || (same_layout && z_offsets_.empty() && v_offsets_.empty())) return chunk;

        scratch.vertices.resize(count * info_.layout.stride);
        if (same_layout) {
            std::memcpy(scratch.vertices.data(), chunk.vertices.data(), chunk.vertices.size());
        } else {
            convert_vertices(source_->info().layout, chunk.vertices, info_.layout, scratch.vertices, count);
        }
        change(scratch.vertices, z_offsets_, [](float z) { return -z; });
        change(scratch.vertices, v_offsets_, [](float v) { return 1 - v; });
        return {scratch.vertices, chunk.clip_codes};
    }

    std::span<const std::uint32_t> read_indices(std::size_t first, std::size_t count,
                                                ChunkScratch& scratch) const override {
        if (!flip_winding_) return source_->read_indices(first, count, scratch);
        const std::size_t lead = first % 3;
        const std::span whole = source_->read_indices(first - lead, (lead + count + 2) / 3 * 3, scratch.inner());
        scratch.indices.resize(whole.size());
        for (std::size_t i = 0; i < whole.size(); i += 3)
            std::reverse_copy(&whole[i], &whole[i] + 3, &scratch.indices[i]);
        return std::span{scratch.indices}.subspan(lead, count);
    }

private:
    template <class Change>
    void change(std::span<std::byte> vertices, const std::vector<std::uint32_t>& offsets, Change changed) const {
        const std::size_t stride = info_.layout.stride;
        for (const std::uint32_t offset : offsets) {
            for (std::size_t at = offset; at < vertices.size(); at += stride)
                store_as(&vertices[at], changed(load_as<float>(&vertices[at])));
        }
    }

    std::unique_ptr<MeshStream> source_;
    MeshInfo info_;
    bool flip_winding_;
    std::vector<std::uint32_t> z_offsets_;
    std::vector<std::uint32_t> v_offsets_;
};

}  // namespace

std::unique_ptr<MeshStream> prepare(std::unique_ptr<MeshStream> mesh, const Preparation& preparation) {
    // Normals come first, so that the flips treat them as they would the file's own. Screen vertices cannot have any,
    // and a point cloud has no surface to take them from.
    const bool point_cloud = mesh->vertex_count() > 0 && mesh->index_count() == 0;
    if (preparation.gen_normals && !mesh->info().layout.pretransformed() && !point_cloud) {
        Mesh whole = load(PreparedStream(std::move(mesh), {.gen_normals = true}));
        fill_missing_normals(whole);
        mesh = stream_of(std::move(whole));
    }
    if (!preparation.flip_z && !preparation.flip_v && !preparation.flip_winding) return mesh;
    Preparation flips = preparation;
    flips.gen_normals = false;
    return std::make_unique<PreparedStream>(std::move(mesh), flips);
}

}  // namespace vbproc
