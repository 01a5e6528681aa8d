#include "io/mesh_formats.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <system_error>
#include <vector>

#include "core/words.h"
#include "io/dump/csv.h"
#include "io/dump/json_dump.h"
#include "io/dump/raw.h"
#include "io/dump/text_table.h"
#include "io/dump/vbd.h"
#include "io/foreign_formats.h"
#include "io/gltf/gltf_reader.h"
#include "io/mesh_reader.h"
#include "io/obj/obj.h"
#include "io/ply/ply.h"
#include "io/stl/stl.h"
#include "io/x/x_reader.h"

namespace vbproc {
namespace {

struct MeshFormat {
    std::string_view name;
    std::array<std::string_view, 2> extensions;  ///< In lower case; we write the first.
    MeshReader* read = nullptr;
    // Only the formats that we write have the rest.
    std::optional<DumpFormat> dump_format;
    void (*write)(const MeshStream&, Sink&) = nullptr;
    FileKind (*sniff)(const InputFile&) = nullptr;
};

constexpr std::array mesh_formats{
    // Models.
    MeshFormat{"OBJ", {".obj"}, read_obj},
    MeshFormat{"PLY", {".ply"}, read_ply},
    MeshFormat{"STL", {".stl"}, read_stl},
    MeshFormat{"DirectX .x", {".x"}, read_x},
    MeshFormat{"glTF", {".gltf", ".glb"}, read_gltf},

    // Dumps.
    MeshFormat{"raw", {".raw", ".bin"}, read_raw, DumpFormat::raw, write_raw},
    MeshFormat{"vbd", {".vbd"}, read_vbd, DumpFormat::vbd, write_vbd, sniff_vbd},
    MeshFormat{"json", {".json"}, read_json_mesh, DumpFormat::json, write_json_mesh, sniff_json_mesh},
    MeshFormat{"csv", {".csv"}, read_csv, DumpFormat::csv, write_csv, sniff_csv},
    MeshFormat{"text", {".txt"}, nullptr, DumpFormat::text, write_text_table},
};

const MeshFormat* format_by_extension(const std::filesystem::path& path) {
    const std::string extension = to_lower(path.extension().string());
    if (extension.empty()) return nullptr;
    for (const MeshFormat& format : mesh_formats) {
        if (std::ranges::contains(format.extensions, extension)) return &format;
    }
    return nullptr;
}

const MeshFormat& format_row(DumpFormat dump_format) {
    return *std::ranges::find(mesh_formats, dump_format, &MeshFormat::dump_format);
}

std::string readable_extensions() {
    std::vector<std::string> extensions;
    for (const MeshFormat& format : mesh_formats) {
        for (const std::string_view extension : format.extensions) {
            if (format.read && !extension.empty()) extensions.emplace_back(extension);
        }
    }
    return listed(extensions);
}

FileKind sniffed_kind(const MeshFormat& format, const InputFile& file) {
    try {
        return format.sniff(file);
    } catch (const Error&) {
        return FileKind::other;  // such as binary data that happens to start as UTF-16 does
    }
}

const MeshFormat& format_to_read(const InputFile& file, bool has_raw_layout) {
    refuse_lfs_pointer(file);
    const MeshFormat* named = format_by_extension(file.path());
    if (named && named->read) return *named;
    // A pipe has no extension, and rippers give vertex buffers all sorts.
    for (const MeshFormat& format : mesh_formats) {
        if (format.sniff && sniffed_kind(format, file) != FileKind::other) return format;
    }
    refuse_foreign_format(file);
    if (named) {
        throw Error{"a .txt dump is a table for people, and cannot be read again", file.location(),
                    "write the dump as vbd, json, csv or raw"};
    }
    if (has_raw_layout) return format_row(DumpFormat::raw);
    const std::string extension = file.path().extension().string();
    throw Error{extension.empty() ? "the file has no extension to tell its format by"
                                  : fmt::format("{} is not the extension of a mesh format", in_quotes(extension)),
                file.location(),
                fmt::format("vbproc reads {}; for a raw vertex buffer of any name, give --src-fvf or --src-decl",
                            readable_extensions())};
}

}  // namespace

bool has_model_extension(const std::filesystem::path& path) {
    const MeshFormat* format = format_by_extension(path);
    return format != nullptr && !format->dump_format;
}

FileKind kind_of_file(const std::filesystem::path& path) {
    const MeshFormat* format = format_by_extension(path);
    if (!format || !format->read) return FileKind::other;
    if (!format->dump_format) return FileKind::mesh;
    if (!format->sniff) return FileKind::raw;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return FileKind::other;
    try {
        const InputFile file{path};
        // A pointer may stand for a mesh, so it is not passed over in silence: opening it will say what it is.
        return is_lfs_pointer(file) ? FileKind::mesh : format->sniff(file);
    } catch (const Error&) {
        return FileKind::other;
    }
}

bool holds_dump(const InputFile& file) {
    return std::ranges::any_of(mesh_formats, [&](const MeshFormat& format) {
        return format.sniff != nullptr && sniffed_kind(format, file) == FileKind::dump;
    });
}

std::string_view format_name(const InputFile& file) {
    return format_to_read(file, false).name;
}

bool is_raw_buffer(const InputFile& file) {
    return format_to_read(file, true).dump_format == DumpFormat::raw;
}

std::unique_ptr<MeshStream> open_mesh(const InputFile& file, const ReadOptions& options, Findings& warnings) {
    const MeshFormat& format = format_to_read(file, options.raw_layout.has_value());
    if (format.dump_format != DumpFormat::raw) refuse_foreign_contents(file);
    return format.read(file, options, warnings);
}

std::unique_ptr<MeshStream> open_mesh(const std::filesystem::path& path, const ReadOptions& options,
                                      Findings& warnings) {
    return open_mesh(InputFile{path}, options, warnings);
}

std::string_view to_string(DumpFormat format) {
    return format_row(format).name;
}

std::string_view extension_of(DumpFormat format) {
    return format_row(format).extensions[0];
}

std::optional<DumpFormat> dump_format_of(const std::filesystem::path& path) {
    const MeshFormat* format = format_by_extension(path);
    return format ? format->dump_format : std::nullopt;
}

void write_mesh(const MeshStream& mesh, DumpFormat format, Sink& out) {
    format_row(format).write(mesh, out);
}

}  // namespace vbproc
