#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "vbproc/finding.h"
#include "vbproc/mesh.h"
#include "vbproc/sink.h"

namespace vbproc {

struct ReadOptions {
    /// The layout and stride of a raw vertex buffer; no other format uses these four.
    std::optional<VertexLayout> raw_layout;
    std::uint64_t raw_offset = 0;
    std::optional<std::filesystem::path> raw_indices;  ///< A triangle-list index buffer...
    std::uint32_t raw_index_bits = 16;                 ///< ...and its width.

    /// Told of each further file (MTL, buffer, indices) before it is read. It may throw to stop the read.
    std::function<void(const std::filesystem::path&)> on_side_file;
};

/// Opens a mesh or a dump in the format that its extension names. What was read but looks wrong is added to
/// `warnings`. Throws Error, with the file and the line or byte offset, for all that cannot be read whole.
[[nodiscard]] std::unique_ptr<MeshStream> open_mesh(const std::filesystem::path& path, const ReadOptions& options,
                                                    Findings& warnings);

enum class DumpFormat : std::uint8_t { vbd, raw, json, csv, text };

/// "vbd", "raw", "json", "csv", "text".
[[nodiscard]] std::string_view to_string(DumpFormat format);
/// ".vbd", ".raw", ".json", ".csv", ".txt".
[[nodiscard]] std::string_view extension_of(DumpFormat format);
/// The format that the path's extension names, in any letter case.
[[nodiscard]] std::optional<DumpFormat> dump_format_of(const std::filesystem::path& path);

/// Writes a mesh or a dump in chunks, on all threads. Each vertex is read exactly once.
void write_mesh(const MeshStream& mesh, DumpFormat format, Sink& out);

/// Writes the triangle list as a raw index buffer of 16 or 32 bits; with no width given, the least that fits.
/// Returns the width. Throws Error if an index does not fit.
std::uint32_t write_indices(const MeshStream& mesh, std::optional<std::uint32_t> bits, Sink& out);

}  // namespace vbproc
