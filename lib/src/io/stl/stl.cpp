#include "io/stl/stl.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <utility>

#include "core/bytes.h"
#include "core/rules/model_files.h"
#include "core/wide_math.h"
#include "core/words.h"
#include "io/geometry/vertex_limit.h"
#include "io/stl/stl_text.h"
#include "io/text/text_file.h"

namespace vbproc {
namespace {

struct Facet {
    Vec3 normal;
    std::array<Vec3, 3> corners;
};

constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t binary_facet_bytes = sizeof(Facet) + 2;

/// Vertices are made from facets as they are read, and a binary file's facets stay in the file until then.
class FacetStream final : public MeshStream {
public:
    explicit FacetStream(Buffer<Vec3> vectors) : facet_count_(vectors.size() / 4), vectors_(std::move(vectors)) {}
    FacetStream(const InputFile& binary, std::size_t facet_count) : facet_count_(facet_count), binary_(binary) {}

    const MeshInfo& info() const override { return info_; }
    std::size_t vertex_count() const override { return 3 * facet_count_; }
    std::size_t index_count() const override { return vertex_count(); }

    VertexChunk read_vertices(std::size_t first, std::size_t count, ChunkScratch& scratch) const override {
        const std::size_t facet_count = (first + count + 2) / 3 - first / 3;
        const std::byte* const facets = facet_bytes(first / 3, facet_count, scratch.inner().vertices);
        const std::size_t facet_stride = binary_ ? binary_facet_bytes : sizeof(Facet);
        const std::size_t stride = info_.layout.stride;
        scratch.vertices.resize(3 * facet_count * stride);
        std::byte* vertex = scratch.vertices.data();
        for (std::size_t i = 0; i < facet_count; ++i) {
            const auto facet = load_as<Facet>(facets + i * facet_stride);
            const Vec3 normal = facet.normal == Vec3{} ? normal_by_winding(facet.corners) : facet.normal;
            for (const Vec3& corner : facet.corners) {
                store_as(vertex, corner);
                store_as(vertex + sizeof corner, normal);
                vertex += stride;
            }
        }
        return {.vertices = std::span{scratch.vertices}.subspan(first % 3 * stride, count * stride)};
    }

    std::span<const std::uint32_t> read_indices(std::size_t first, std::size_t count,
                                                ChunkScratch& scratch) const override {
        scratch.indices.resize(count);
        std::ranges::iota(scratch.indices, static_cast<std::uint32_t>(first));
        return scratch.indices;
    }

private:
    /// Many programs write a zero normal to mean this one.
    static Vec3 normal_by_winding(const std::array<Vec3, 3>& corners) {
        const WideVec3 first = widen(corners[0]);
        return narrow(normalized(cross(widen(corners[1]) - first, widen(corners[2]) - first)));
    }

    const std::byte* facet_bytes(std::size_t first, std::size_t count, Buffer<std::byte>& room) const {
        if (!binary_) return std::as_bytes(std::span{vectors_}).data() + first * sizeof(Facet);
        room.resize(count * binary_facet_bytes);
        binary_->read(stl_header_bytes + first * binary_facet_bytes, room);
        return room.data();
    }

    MeshInfo info_{.layout = VertexLayout{Fvf{Fvf::xyz | Fvf::normal}}};
    std::size_t facet_count_;
    Buffer<Vec3> vectors_;
    std::optional<InputFile> binary_;
};

/// A binary file may start with "solid" too, but its count and floats hold bytes that text does not.
bool is_text_stl(std::string_view head) {
    const bool utf16 = head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff");
    return utf16 || std::ranges::none_of(head, [](char byte) { return static_cast<unsigned char>(byte) < '\t'; });
}

std::unique_ptr<MeshStream> open_facets(const InputFile& file, Findings& warnings) {
    const std::string head = file.head(stl_header_bytes + binary_facet_bytes);
    const bool has_count = head.size() >= stl_header_bytes;
    const std::uint64_t count = has_count ? load_as<std::uint32_t>(&head[stl_header_bytes - 4]) : 0;
    const std::uint64_t size = stl_header_bytes + count * binary_facet_bytes;
    if (file.size() != size && is_text_stl(head))
        return std::make_unique<FacetStream>(stl::read_text_facets(as_utf8(file)));

    if (file.size() < size) {
        const bool looks_like_utf16 = to_lower(head).find(std::string_view("s\0o\0l\0i\0d", 9)) <= 1;
        throw Error{fmt::format("the file is cut off: a binary STL of {} takes {} bytes, but it has {}",
                                counted(count, "facet"), size, file.size()),
                    file.location(),
                    looks_like_utf16 ? "if it is UTF-16 text with no byte order mark, save it as UTF-8" : ""};
    }
    if (file.size() > size) {
        warnings.push_back({.rule = &rules::mesh_ignored_data,
                            .message = fmt::format("skipped {} after the {} that the header counts",
                                                   counted(file.size() - size, "byte"), counted(count, "facet")),
                            .location = file.location()});
    }
    return std::make_unique<FacetStream>(file, count);
}

}  // namespace

std::unique_ptr<MeshStream> read_stl(const InputFile& file, const ReadOptions&, Findings& warnings) {
    std::unique_ptr<MeshStream> mesh = open_facets(file, warnings);
    if (mesh->vertex_count() == 0) throw Error{"the file has no vertices: it counts no facets", file.location()};
    if (mesh->vertex_count() > max_vertices) throw too_many_vertices(file.location());
    return mesh;
}

}  // namespace vbproc
