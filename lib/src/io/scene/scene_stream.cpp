#include "io/scene/scene_stream.h"

#include <algorithm>
#include <utility>

#include "core/bytes.h"
#include "io/geometry/spatial.h"

namespace vbproc {
namespace {

/// Vertices of the merged layout that come from one instance.
struct VertexRun {
    std::byte* bytes;
    std::uint32_t stride;
    std::size_t count;

    template <class T, class Change>
    void change_each(const VertexElement& element, Change change) const {
        for (std::size_t i = 0; i < count; ++i) {
            std::byte* place = bytes + i * stride + element.offset;
            store_as<T>(place, change(load_as<T>(place)));
        }
    }
};

VertexLayout layout_of_one(const VertexElement& element, std::uint32_t stride) {
    VertexLayout layout;
    layout.elements = {element};
    layout.stride = stride;
    return layout;
}

void copy_element(const Part& part, std::size_t first, const VertexElement& element, const VertexRun& run) {
    const Column* column = part.find(element.usage, element.usage_index);
    if (!column && element.usage == DeclUsage::color && element.usage_index == 0) {
        run.change_each<PackedColor>(element, [](PackedColor) { return 0xffffffff; });
        return;
    }
    const VertexLayout from = column ? layout_of_one(column->element, column->stride) : VertexLayout{};
    const std::span<const std::byte> source{column ? column->vertex(first) : nullptr,
                                            (run.count - 1) * from.stride + from.vertex_size()};
    convert_vertices(from, source, layout_of_one(element, run.stride), {run.bytes, run.count * run.stride}, run.count);
}

void transform_element(const Matrix& transform, const VertexElement& element, const VertexRun& run) {
    const bool is_point = element.usage == DeclUsage::position;
    Matrix linear = transform;
    linear.rows[3] = Matrix{}.rows[3];
    if ((is_point ? transform : linear) == Matrix{}) return;

    const Matrix matrix = element.usage == DeclUsage::normal ? normal_matrix(linear) : transform;
    const auto row = [&](std::size_t i) { return WideVec3{matrix.rows[i][0], matrix.rows[i][1], matrix.rows[i][2]}; };
    const std::array rows{row(0), row(1), row(2), row(3)};
    const auto turned = [rows](const Vec3& v) { return rows[0] * v[0] + rows[1] * v[1] + rows[2] * v[2]; };
    if (is_point) {
        run.change_each<Vec3>(element, [&](const Vec3& point) { return narrow(turned(point) + rows[3]); });
    } else {
        run.change_each<Vec3>(element, [&](const Vec3& direction) { return narrow(normalized(turned(direction))); });
    }
}

void renumber_bones(std::span<const std::uint8_t> numbers, const VertexElement& element, const VertexRun& run) {
    using Bones = std::array<std::uint8_t, 4>;
    run.change_each<Bones>(element, [numbers](Bones bones) {
        for (std::uint8_t& bone : bones) bone = bone < numbers.size() ? numbers[bone] : 0;
        return bones;
    });
}

class SceneStream final : public MeshStream {
public:
    SceneStream(MeshInfo info, std::vector<Shape> shapes, std::vector<Instance> instances)
        : info_(std::move(info)), shapes_(std::move(shapes)), instances_(std::move(instances)) {}

    const MeshInfo& info() const override { return info_; }
    std::size_t vertex_count() const override {
        return instances_.back().first_vertex + instances_.back().part->vertex_count;
    }
    std::size_t index_count() const override {
        return instances_.back().first_index + instances_.back().part->indices.size();
    }

    VertexChunk read_vertices(std::size_t first, std::size_t count, ChunkScratch& scratch) const override {
        const std::uint32_t stride = info_.layout.stride;
        scratch.vertices.resize(count * stride);
        const Instance* instance = instance_at(first, &Instance::first_vertex);
        for (std::size_t done = 0; done < count; ++instance) {
            const std::size_t local = first + done - instance->first_vertex;
            const VertexRun run{&scratch.vertices[done * stride], stride,
                                std::min(count - done, instance->part->vertex_count - local)};
            fill(*instance, local, run);
            done += run.count;
        }
        return {.vertices = scratch.vertices};
    }

    std::span<const std::uint32_t> read_indices(std::size_t first, std::size_t count,
                                                ChunkScratch& scratch) const override {
        const Instance* instance = instance_at(first, &Instance::first_index);
        if (instance->first_vertex == 0 && !instance->reverse_winding &&
            first + count <= instance->part->indices.size()) {
            return std::span{instance->part->indices}.subspan(first, count);
        }
        scratch.indices.resize(count);
        for (std::size_t done = 0; done < count; ++instance) {
            const Buffer<std::uint32_t>& indices = instance->part->indices;
            const auto base = static_cast<std::uint32_t>(instance->first_vertex);
            const bool reverse = instance->reverse_winding;
            for (std::size_t i = first + done - instance->first_index; i < indices.size() && done < count; ++i) {
                scratch.indices[done++] = base + indices[reverse ? i - i % 3 + (3 - i % 3) % 3 : i];
            }
        }
        return scratch.indices;
    }

private:
    /// The last instance that starts at or before `item`.
    const Instance* instance_at(std::size_t item, std::size_t Instance::* start) const {
        return &*std::prev(std::ranges::upper_bound(instances_, item, {}, start));
    }

    void fill(const Instance& instance, std::size_t first, const VertexRun& run) const {
        for (const VertexElement& element : info_.layout.elements) {
            copy_element(*instance.part, first, element, run);
            if (!instance.part->find(element.usage, element.usage_index)) continue;
            if (is_spatial(element.usage)) transform_element(instance.transform, element, run);
            if (element.usage == DeclUsage::blendindices && !instance.bone_numbers.empty()) {
                renumber_bones(instance.bone_numbers, element, run);
            }
        }
    }

    MeshInfo info_;
    std::vector<Shape> shapes_;
    std::vector<Instance> instances_;
};

}  // namespace

std::unique_ptr<MeshStream> stream_of_instances(MeshInfo info, std::vector<Shape> shapes,
                                                std::vector<Instance> instances) {
    return std::make_unique<SceneStream>(std::move(info), std::move(shapes), std::move(instances));
}

}  // namespace vbproc
