#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "capture/model/footprint.h"
#include "capture/model/objects.h"
#include "core/topology.h"
#include "vbproc/capture.h"

namespace vbproc::capture {

/// Vertices or indices that a call reads: from a buffer, from the program's memory, or from nowhere.
struct Input {
    DataBuffer* buffer = nullptr;
    bool user_memory = false;
    std::span<const std::byte> user_bytes;  ///< Vertices are kept only for an observer that asks for them.
    Footprint footprint;

    [[nodiscard]] bool bound() const { return buffer != nullptr || user_memory; }
    /// The buffer, if it is one that rules can judge.
    [[nodiscard]] const DataBuffer* described_buffer() const { return buffer && buffer->described ? buffer : nullptr; }
    /// Bytes that are not there read as zeros.
    void read(std::int64_t offset, std::span<std::byte> into) const;
};

struct StreamInput : Input {
    const Declaration::Stream* format = nullptr;
    std::uint32_t stride = 0;
    bool per_instance = false;
    std::int64_t user_size = 0;  ///< Of a UP draw's vertices, kept or not.
};

/// A Draw or ProcessVertices call with the device's bindings resolved. It is valid during that call.
struct Draw {
    VertexWork work = VertexWork::fixed_function;
    Topology topology = Topology::point_list;
    bool indexed = false;
    bool process = false;  ///< It is ProcessVertices.

    const Declaration* format = nullptr;
    std::vector<StreamInput> streams;  ///< Those that the format names.
    std::int64_t corners = 0;
    /// What the call says that it uses. Like the footprints, it counts from the base vertex.
    Range vertices;

    std::int64_t base_vertex = 0;
    Input indices;
    /// What it does use, as far as the indices are known.
    VertexSet named;

    // For ProcessVertices alone.
    std::shared_ptr<DataBuffer> dest;
    std::shared_ptr<Declaration> dest_format;
    Range dest_bytes;
    std::uint32_t flags = 0;

    /// Calls `visit` with each Input, the indices first.
    template <class Visit>
    void for_each_input(Visit visit) const {
        if (indexed) visit(indices);
        for (const StreamInput& stream : streams) visit(stream);
    }
};

}  // namespace vbproc::capture
