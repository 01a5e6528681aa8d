#include "io/dump/raw.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/rules/raw_buffers.h"
#include "core/words.h"
#include "io/dump/chunks.h"
#include "io/dump/stored_mesh.h"
#include "io/foreign_formats.h"

namespace vbproc {
namespace {

/// The multiples of 4 nearest to `stride` that divide `bytes`, in rising order.
std::vector<std::uint32_t> fitting_strides(std::uint64_t bytes, std::uint32_t stride) {
    constexpr std::uint32_t smallest = 12;
    constexpr std::uint32_t largest = 256;
    constexpr std::size_t most_named = 5;
    std::vector<std::uint32_t> strides;
    for (std::uint32_t candidate = smallest; candidate <= largest; candidate += 4) {
        if (bytes % candidate == 0) strides.push_back(candidate);
    }
    std::ranges::stable_sort(strides, {}, [&](std::uint32_t s) { return std::max(s, stride) - std::min(s, stride); });
    strides.resize(std::min(strides.size(), most_named));
    std::ranges::sort(strides);
    return strides;
}

Finding leftover_bytes(const StoredMesh& mesh, std::uint64_t bytes) {
    const std::uint32_t stride = mesh.info.layout.stride;
    Finding finding{
        .rule = &rules::raw_leftover_bytes,
        .message = fmt::format("{} left over after {} of {} bytes", counted(bytes % stride, "byte is", "bytes are"),
                               counted(mesh.vertex_count, "vertex", "vertices"), stride),
        .location = mesh.file.location(),
        .help = "check the layout, --stride and --offset; `vbproc inspect --guess` ranks layouts by the file's bytes"};
    std::vector<std::string> fits;
    for (const std::uint32_t fit : fitting_strides(bytes, stride)) {
        fits.push_back(fmt::format("{} ({})", fit, counted(bytes / fit, "vertex", "vertices")));
    }
    finding.notes.push_back(fits.empty()
                                ? fmt::format("no usual stride fits {} bytes: the file may have a header", bytes)
                                : fmt::format("{} bytes fit a stride of {}", bytes, listed(fits, "or")));
    return finding;
}

void require_index_bits(std::uint32_t bits) {
    if (bits != 16 && bits != 32) throw Error{fmt::format("an index has 16 or 32 bits, not {}", bits)};
}

StoredIndices open_index_buffer(const ReadOptions& options) {
    const std::uint32_t bits = options.raw_index_bits;
    require_index_bits(bits);
    if (options.on_side_file) options.on_side_file(*options.raw_indices);
    const InputFile file{*options.raw_indices};
    refuse_lfs_pointer(file);
    std::string help = fmt::format(
        "it is read as a triangle list of {}-bit indices; check that, or give --index-size {}", bits, 48 - bits);
    const std::uint32_t triangle_bytes = 3 * bits / 8;
    if (file.size() % triangle_bytes != 0) {
        throw Error{
            fmt::format("{} bytes are no whole number of triangles, at {} bytes each", file.size(), triangle_bytes),
            file.location(), help};
    }
    return {.file = file, .count = file.size() / (bits / 8), .bits = bits, .help = std::move(help)};
}

/// 32-bit indices read as 16-bit ones are all in range, but every second one is 0 and no triangle is right.
void check_index_buffer(const MeshStream& mesh, const ReadOptions& options) {
    std::uint32_t at_even_places = 0;
    std::uint32_t at_odd_places = 0;
    static_assert(chunk_index_count % 2 == 0);
    for_each_index_chunk(mesh, [&](std::span<const std::uint32_t> indices) {
        for (std::size_t i = 0; i + 1 < indices.size(); i += 2) {
            at_even_places |= indices[i];
            at_odd_places |= indices[i + 1];
        }
    });
    if (options.raw_index_bits == 16 && mesh.index_count() % 2 == 0 && at_even_places != 0 && at_odd_places == 0) {
        throw Error{"every second 16-bit index is 0, so these are 32-bit indices",
                    {.file = options.raw_indices->string()},
                    "give --index-size 32"};
    }
}

std::uint32_t largest_index(const MeshStream& mesh) {
    std::uint32_t largest = 0;
    for_each_index_chunk(mesh, [&](std::span<const std::uint32_t> indices) {
        for (const std::uint32_t index : indices) largest = std::max(largest, index);
    });
    return largest;
}

}  // namespace

std::unique_ptr<MeshStream> read_raw(const InputFile& file, const ReadOptions& options, Findings& warnings) {
    if (!options.raw_layout) {
        throw Error{"a raw vertex buffer does not say what its vertices hold", file.location(),
                    "give its layout with --src-fvf or --src-decl; `vbproc inspect --guess` ranks likely ones"};
    }
    const VertexLayout& layout = *options.raw_layout;
    require_source_layout(layout, file.location());
    if (options.raw_offset > file.size()) {
        throw Error{
            fmt::format("the offset is {}, but the file has {}", options.raw_offset, counted(file.size(), "byte")),
            file.location()};
    }
    const std::uint64_t bytes = file.size() - options.raw_offset;
    if (bytes != 0 && bytes < layout.vertex_size()) {
        throw Error{
            fmt::format("the buffer has {}, but one vertex needs {}", counted(bytes, "byte"), layout.vertex_size()),
            file.location()};
    }

    StoredMesh mesh{.file = file, .info = {.layout = layout}, .vertex_offset = options.raw_offset};
    mesh.vertex_count = bytes == 0 ? 0 : (bytes - layout.vertex_size()) / layout.stride + 1;
    if (mesh.vertex_count > max_vertices) {
        throw Error{fmt::format("the buffer holds {} vertices; the limit is {}", mesh.vertex_count, max_vertices),
                    file.location()};
    }
    if (bytes > mesh.vertex_count * layout.stride) warnings.push_back(leftover_bytes(mesh, bytes));
    if (options.raw_indices) mesh.indices = open_index_buffer(options);

    std::unique_ptr<MeshStream> stream = stream_of(std::move(mesh));
    check_index_buffer(*stream, options);
    return stream;
}

void write_raw(const MeshStream& mesh, Sink& out) {
    for_each_vertex_chunk(mesh, [&](const VertexChunk& chunk) { out.write(chunk.vertices); });
}

std::uint32_t write_indices(const MeshStream& mesh, std::optional<std::uint32_t> bits, Sink& out) {
    constexpr std::uint32_t largest_narrow = 0xffff;
    if (bits) require_index_bits(*bits);
    if (bits != 32U) {
        const std::uint32_t largest = mesh.vertex_count() > largest_narrow + 1 ? largest_index(mesh) : 0;
        if (bits && largest > largest_narrow) {
            throw Error{fmt::format("the index {} does not fit 16 bits", largest), {}, "give --index-size 32"};
        }
        bits = largest > largest_narrow ? 32 : 16;
    }
    Buffer<std::uint16_t> narrow;
    for_each_index_chunk(mesh, [&](std::span<const std::uint32_t> indices) {
        if (bits == 32U) return out.write(std::as_bytes(indices));
        narrow.resize(indices.size());
        std::ranges::transform(indices, narrow.begin(), [](std::uint32_t i) { return static_cast<std::uint16_t>(i); });
        out.write(std::as_bytes(std::span{narrow}));
    });
    return *bits;
}

}  // namespace vbproc
