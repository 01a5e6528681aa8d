#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

#include "core/bytes.h"
#include "core/words.h"
#include "io/dump/mesh_checks.h"
#include "io/dump/stored_mesh.h"
#include "io/dump/vbd.h"
#include "io/dump/vbd_records.h"

namespace vbproc {
namespace {

[[noreturn]] void vbd_damaged(const InputFile& file, std::uint64_t offset, std::string_view cause) {
    throw Error{fmt::format("the file is damaged at byte {}: {}", offset, cause), file.location()};
}

/// Throws unless the file has `size` bytes from `offset`, which it reaches.
void require_vbd_bytes(const InputFile& file, std::uint64_t offset, std::uint64_t size, std::string_view what) {
    if (size <= file.size() - offset) return;
    throw Error{fmt::format("the file is cut off: it ends at byte {}, in {} ({} from byte {})", file.size(), what,
                            counted(size, "byte"), offset),
                file.location()};
}

/// Reads the records of one part of the file, which is there whole, and none past its end.
class VbdPart {
public:
    VbdPart(const InputFile& file, std::uint64_t offset, std::uint64_t size, std::string_view what)
        : file_(file), offset_(offset) {
        require_vbd_bytes(file, offset, size, what);
        bytes_.resize(size);
        file.read(offset, std::as_writable_bytes(std::span{bytes_}));
    }

    [[nodiscard]] bool done() const { return used_ == bytes_.size(); }

    template <class Record>
    Record take() {
        return load_as<Record>(take_bytes(sizeof(Record)).data());
    }

    std::string take_name() { return std::string{take_bytes(take<std::uint32_t>())}; }

private:
    std::string_view take_bytes(std::size_t size) {
        if (size > bytes_.size() - used_) vbd_damaged(file_, offset_ + used_, "a record runs past its section's end");
        used_ += size;
        return std::string_view{bytes_}.substr(used_ - size, size);
    }

    const InputFile& file_;
    std::uint64_t offset_;
    std::string bytes_;
    std::size_t used_ = 0;
};

void require_vbd_magic(const InputFile& file) {
    const std::string_view magic{vbd::magic.data(), vbd::magic.size()};
    const std::string head = file.head(magic.size());
    if (head.empty()) throw Error{"the file is empty", file.location()};
    if (magic.starts_with(head)) return;
    if (head.contains("VBD") || head.contains(std::string_view{"V\0B", 3})) {
        throw Error{"this vbd file was changed by being copied as text", file.location(),
                    "write it with -o, not through a shell's >, and mark *.vbd as binary in .gitattributes"};
    }
    throw Error{"this is not a vbd file: it does not start as one", file.location(),
                "if it is a raw vertex buffer, name it .raw and give --src-fvf"};
}

/// All that stands before the vertices.
StoredMesh read_vbd_header(const InputFile& file) {
    require_vbd_magic(file);
    const auto header = VbdPart{file, 0, sizeof(vbd::Header), "the header"}.take<vbd::Header>();
    if (header.version != vbd::version) {
        throw Error{fmt::format("this is version {} of the vbd format, and this vbproc reads version {}",
                                header.version, vbd::version),
                    file.location(), header.version > vbd::version ? "use a newer vbproc" : ""};
    }
    const std::uint64_t element_bytes = std::uint64_t{header.element_count} * sizeof(vbd::Element);
    if (header.element_count > decl_usage_count * 0x100 || header.vertex_offset < sizeof header + element_bytes) {
        vbd_damaged(file, 0, "the declaration does not fit the header");
    }
    require_vbd_bytes(file, 0, header.vertex_offset, "the header");
    if (header.vertex_count > max_vertices) {
        vbd_damaged(file, 16, fmt::format("it claims {} vertices; the limit is {}", header.vertex_count, max_vertices));
    }

    StoredMesh mesh{.file = file, .vertex_offset = header.vertex_offset, .vertex_count = header.vertex_count};
    mesh.info.layout.stride = header.stride;
    for (VbdPart part{file, sizeof header, element_bytes, "the declaration"}; !part.done();) {
        const auto element = part.take<vbd::Element>();
        if (element.type >= decl_type_count || element.usage >= decl_usage_count) {
            vbd_damaged(file, sizeof header + mesh.info.layout.elements.size() * sizeof element,
                        "an element has an unknown type or usage");
        }
        mesh.info.layout.elements.push_back({element.offset, static_cast<DeclType>(element.type),
                                             static_cast<DeclUsage>(element.usage), element.usage_index});
    }
    require_source_layout(mesh.info.layout, file.location());
    return mesh;
}

void read_info_section(const InputFile& file, const vbd::SectionHead& head, std::uint64_t offset, MeshInfo& info) {
    const auto body = [&] { return VbdPart{file, offset, head.size, "a section"}; };
    if (head.tag == vbd::subsets_tag) {
        for (VbdPart part = body(); !part.done();) {
            const auto record = part.take<vbd::SubsetRecord>();
            info.subsets.push_back({part.take_name(), record.first_index, record.index_count});
            if (record.has_material != 0) info.subsets.back().material = record.material;
        }
    } else if (head.tag == vbd::bones_tag) {
        for (VbdPart part = body(); !part.done();) {
            const auto matrix = part.take<Matrix>();
            info.bones.push_back({part.take_name(), matrix});
        }
    } else if (head.tag == vbd::texcoord_index_tag) {
        info.texcoord_index.emplace();
        for (VbdPart part = body(); !part.done();) {
            const auto index = part.take<std::uint32_t>();
            info.texcoord_index->push_back(index == vbd::stage_not_live ? std::nullopt : std::optional{index});
        }
    } else if (head.tag == vbd::viewport_tag) {
        info.viewport = body().take<Viewport>();
    } else if (head.tag == vbd::fog_color_tag) {
        info.fog_color = body().take<PackedColor>();
    }
}

void read_totals(const vbd::SectionHead& head, std::uint64_t offset, StoredMesh& mesh) {
    const InputFile& file = mesh.file;
    const auto totals = VbdPart{file, offset, head.size, "the totals"}.take<vbd::Totals>();
    if (totals.vertex_count != mesh.vertex_count || totals.index_count != (mesh.indices ? mesh.indices->count : 0)) {
        vbd_damaged(file, offset, "the totals do not match what the file holds");
    }
    if (offset + head.size != file.size()) vbd_damaged(file, offset + head.size, "it goes on after the totals");
    if (totals.has_clip_status != 0) mesh.clip_status = totals.clip_status;
}

}  // namespace

std::unique_ptr<MeshStream> read_vbd(const InputFile& file, const ReadOptions&, Findings&) {
    StoredMesh mesh = read_vbd_header(file);
    const std::uint64_t vertex_bytes = mesh.vertex_count * mesh.info.layout.stride;
    require_vbd_bytes(file, mesh.vertex_offset, vertex_bytes, "the vertices");

    vbd::SectionHead head;
    for (std::uint64_t offset = mesh.vertex_offset + vertex_bytes; head.tag != vbd::totals_tag; offset += head.size) {
        head = VbdPart{file, offset, sizeof head, "the head of a section"}.take<vbd::SectionHead>();
        if (!std::ranges::all_of(head.tag, [](char letter) { return letter >= ' ' && letter <= '~'; })) {
            vbd_damaged(file, offset, "a section should start here");
        }
        offset += sizeof head;
        require_vbd_bytes(file, offset, head.size, "the section " + std::string(head.tag.begin(), head.tag.end()));
        if (head.tag == vbd::clip_tag) {
            if (head.size != mesh.vertex_count * sizeof(ClipCode)) {
                vbd_damaged(file, offset, "there is not one clip code for each vertex");
            }
            mesh.clip_offset = offset;
        } else if (head.tag == vbd::indices_tag) {
            if (head.size % 12 != 0) vbd_damaged(file, offset, "the indices are no whole number of triangles");
            mesh.indices = StoredIndices{.file = file, .offset = offset, .count = head.size / 4};
        } else if (head.tag == vbd::totals_tag) {
            read_totals(head, offset, mesh);
        } else {
            read_info_section(file, head, offset, mesh.info);
        }
    }
    require_sound_info(mesh.info, mesh.indices ? mesh.indices->count : 0, file.location());
    return stream_of(std::move(mesh));
}

FileKind sniff_vbd(const InputFile& file) {
    if (file.head(vbd::magic.size()) != std::string_view{vbd::magic.data(), vbd::magic.size()}) return FileKind::other;
    try {
        return read_vbd_header(file).info.layout.pretransformed() ? FileKind::dump : FileKind::mesh;
    } catch (const Error&) {
        // Neither replaced nor passed over in silence: opening it will say what is wrong.
        return FileKind::mesh;
    }
}

}  // namespace vbproc
