#include "io/obj/obj_model.h"

#include <utility>

#include "core/bytes.h"

namespace vbproc::obj {
namespace {

class ModelStream final : public MeshStream {
public:
    explicit ModelStream(Model model) : model_(std::move(model)) {}

    const MeshInfo& info() const override { return model_.info; }
    std::size_t vertex_count() const override { return model_.vertices.positions.size(); }
    std::size_t index_count() const override { return model_.indices.size(); }
    std::vector<MaterialRun> material_runs() const override { return model_.material_runs; }

    VertexChunk read_vertices(std::size_t first, std::size_t count, ChunkScratch& scratch) const override {
        scratch.vertices.resize(count * model_.info.layout.stride);
        const std::span<std::byte> out{scratch.vertices};
        const std::span positions = std::span{model_.vertices.positions}.subspan(first, count);
        const auto itself = [](std::uint32_t index) { return index; };
        gather(DeclUsage::position, model_.positions, positions, itself, out);
        gather(DeclUsage::color, model_.colors, positions, itself, out);
        if (!model_.vertices.details.empty()) {
            const std::span details = std::span{model_.vertices.details}.subspan(first, count);
            gather(DeclUsage::normal, model_.normals, details, [](const VertexDetail& key) { return key.normal; }, out);
            gather(
                DeclUsage::texcoord, model_.texcoords, details, [](const VertexDetail& key) { return key.texcoord; },
                out);
        }
        return {.vertices = out};
    }

    std::span<const std::uint32_t> read_indices(std::size_t first, std::size_t count, ChunkScratch&) const override {
        return std::span{model_.indices}.subspan(first, count);
    }

private:
    /// Fills one element of each vertex, if the layout has it.
    template <class Value, class Key, class IndexOf>
    void gather(DeclUsage usage, const Buffer<Value>& list, std::span<const Key> keys, IndexOf index_of,
                std::span<std::byte> out) const {
        const VertexElement* element = model_.info.layout.find(usage);
        if (!element) return;
        const std::size_t stride = model_.info.layout.stride;
        const Value* const values = list.data();
        std::size_t offset = element->offset;
        for (const Key& key : keys) {
            store_as(out.data() + offset, values[index_of(key)]);
            offset += stride;
        }
    }

    Model model_;
};

}  // namespace

std::unique_ptr<MeshStream> stream_of(Model model) {
    return std::make_unique<ModelStream>(std::move(model));
}

}  // namespace vbproc::obj
