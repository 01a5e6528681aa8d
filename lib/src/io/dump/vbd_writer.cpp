#include <utf8.h>

#include <iterator>
#include <string>
#include <utility>

#include "io/dump/chunks.h"
#include "io/dump/vbd.h"
#include "io/dump/vbd_records.h"
#include "system/spool.h"

namespace vbproc {
namespace {

template <class Record>
void put_record(Sink& out, const Record& record) {
    out.write(std::as_bytes(std::span{&record, 1}));
}

/// As UTF-8, like a JSON dump, so that converting between the two changes nothing.
void put_name(Sink& out, const std::string& name) {
    std::string valid;
    utf8::replace_invalid(name.begin(), name.end(), std::back_inserter(valid));
    put_record(out, static_cast<std::uint32_t>(valid.size()));
    out.write_text(valid);
}

void put_section(Sink& out, const vbd::Tag& tag, const StringSink& body) {
    put_record(out, vbd::SectionHead{.tag = tag, .size = body.text.size()});
    out.write_text(body.text);
}

template <class Record>
void put_record_section(Sink& out, const vbd::Tag& tag, const Record& record) {
    put_record(out, vbd::SectionHead{.tag = tag, .size = sizeof record});
    put_record(out, record);
}

std::string vbd_header(const MeshStream& mesh) {
    const VertexLayout& layout = mesh.info().layout;
    const std::size_t size = sizeof(vbd::Header) + layout.elements.size() * sizeof(vbd::Element);
    const std::size_t aligned = (size + vbd::vertex_alignment - 1) / vbd::vertex_alignment * vbd::vertex_alignment;
    StringSink header;
    put_record(header, vbd::Header{.vertex_offset = static_cast<std::uint32_t>(aligned),
                                   .vertex_count = mesh.vertex_count(),
                                   .stride = layout.stride,
                                   .fvf = layout.fvf().value_or(Fvf{}).code(),
                                   .element_count = static_cast<std::uint32_t>(layout.elements.size())});
    for (const VertexElement& element : layout.elements) {
        put_record(header, vbd::Element{element.offset, std::to_underlying(element.type),
                                        std::to_underlying(element.usage), element.usage_index});
    }
    header.text.resize(aligned);
    return header.text;
}

void put_info_sections(Sink& out, const MeshInfo& info) {
    if (!info.subsets.empty()) {
        StringSink body;
        for (const Subset& subset : info.subsets) {
            put_record(body, vbd::SubsetRecord{subset.first_index, subset.index_count, subset.material ? 1U : 0U,
                                               subset.material.value_or(Material{})});
            put_name(body, subset.name);
        }
        put_section(out, vbd::subsets_tag, body);
    }
    if (!info.bones.empty()) {
        StringSink body;
        for (const Bone& bone : info.bones) {
            put_record(body, bone.offset);
            put_name(body, bone.name);
        }
        put_section(out, vbd::bones_tag, body);
    }
    if (info.texcoord_index) {
        StringSink body;
        for (const auto& index : *info.texcoord_index) put_record(body, index.value_or(vbd::stage_not_live));
        put_section(out, vbd::texcoord_index_tag, body);
    }
    if (info.viewport) put_record_section(out, vbd::viewport_tag, *info.viewport);
    if (info.fog_color) put_record_section(out, vbd::fog_color_tag, *info.fog_color);
}

}  // namespace

void write_vbd(const MeshStream& mesh, Sink& out) {
    out.write_text(vbd_header(mesh));

    // Clip codes come with their vertices, but go after the last of them.
    const std::uint64_t clip_bytes = mesh.has_clip_codes() ? mesh.vertex_count() * sizeof(ClipCode) : 0;
    Spool clip_codes{clip_bytes};
    for_each_vertex_chunk(mesh, [&](const VertexChunk& chunk) {
        out.write(chunk.vertices);
        clip_codes.write(std::as_bytes(chunk.clip_codes));
    });
    if (mesh.has_clip_codes()) {
        put_record(out, vbd::SectionHead{.tag = vbd::clip_tag, .size = clip_bytes});
        clip_codes.play_into(out);
    }
    if (mesh.index_count() != 0) {
        put_record(out, vbd::SectionHead{.tag = vbd::indices_tag, .size = mesh.index_count() * sizeof(std::uint32_t)});
        write_indices(mesh, 32, out);
    }

    StringSink tail;
    put_info_sections(tail, mesh.info());
    const std::optional<ClipStatus> status = mesh.clip_status();
    put_record_section(
        tail, vbd::totals_tag,
        vbd::Totals{mesh.vertex_count(), mesh.index_count(), status ? 1U : 0U, status.value_or(ClipStatus{})});
    out.write_text(tail.text);
}

}  // namespace vbproc
