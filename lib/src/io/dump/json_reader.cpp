#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

#include "core/words.h"
#include "io/dump/json_dump.h"
#include "io/dump/json_lists.h"
#include "io/dump/json_outline.h"
#include "io/dump/mesh_checks.h"
#include "io/dump/vertex_fields.h"
#include "io/json/fields.h"
#include "io/json/syntax.h"
#include "io/json/values.h"
#include "io/state/declaration.h"
#include "io/text/text_file.h"

namespace vbproc {
namespace {

Fvf fvf_in_json(const JsonNode& node, Findings& warnings) {
    const std::string text = node.is_number() ? std::to_string(node.as_dword()) : node.as_string();
    return parse_fvf(text, FvfUse::source, node.location(), warnings);
}

std::optional<VertexLayout> stated_layout(const JsonFields& fields, Findings& warnings) {
    if (const JsonNode* declaration = fields.find("declaration")) return read_declaration(*declaration);
    const JsonNode* name = fields.find("fvf");
    const JsonNode* code = fields.find("fvf_code");
    if (name == nullptr && code == nullptr) return std::nullopt;
    const Fvf fvf = fvf_in_json(name ? *name : *code, warnings);
    if (name != nullptr && code != nullptr && Fvf{code->as_dword()} != fvf) {
        throw Error{fmt::format(R"("fvf_code" is {}, but "fvf" is {}, which is {})", code->as_dword(), to_string(fvf),
                                fvf.code()),
                    code->location(), "remove one of them"};
    }
    return VertexLayout{fvf};
}

VertexLayout layout_in_json(const JsonFields& fields, std::vector<VertexElement> keyed, Findings& warnings) {
    std::optional<VertexLayout> layout = stated_layout(fields, warnings);
    if (!layout) {
        for (VertexElement& element : keyed) {
            const bool is_xyzrhw = element_name(element) == "position" && element.type == DeclType::float4;
            if (is_xyzrhw) element.usage = DeclUsage::positiont;
        }
        layout = keyed.empty() ? VertexLayout{Fvf{Fvf::xyz}} : implied_layout(keyed);
    } else if (!fields.find("declaration")) {
        // An FVF has no place for the second frame of a tween.
        for (const VertexElement& element : implied_layout(keyed).elements) {
            const bool tweened = element.usage == DeclUsage::position || element.usage == DeclUsage::normal;
            if (tweened && element.usage_index == 1) layout->append(element.type, element.usage, 1);
        }
    }
    if (const JsonNode* stride = fields.find("stride")) {
        layout->stride = stride->as_dword();
        // Each byte of padding takes two characters in each vertex.
        if (!keyed.empty() && layout->stride > layout->vertex_size() + stride->source->text().size()) {
            throw Error{fmt::format("the file is too short for a stride of {} bytes", layout->stride),
                        stride->location()};
        }
    }
    const JsonNode* culprit = fields.find("stride");
    require_source_layout(*layout, (culprit && layout->position() ? *culprit : fields.at("vertices")).location());
    return *layout;
}

Viewport viewport_in_json(const JsonNode& node) {
    const JsonFields fields{node, "viewport key", {"x", "y", "width", "height", "min_z", "max_z"}};
    Viewport viewport;
    if (const JsonNode* x = fields.find("x")) viewport.x = x->as_dword();
    if (const JsonNode* y = fields.find("y")) viewport.y = y->as_dword();
    if (const JsonNode* width = fields.find("width")) viewport.width = width->as_dword();
    if (const JsonNode* height = fields.find("height")) viewport.height = height->as_dword();
    if (const JsonNode* min_z = fields.find("min_z")) viewport.min_z = min_z->as_float();
    if (const JsonNode* max_z = fields.find("max_z")) viewport.max_z = max_z->as_float();
    return viewport;
}

Subset subset_in_json(const JsonNode& node) {
    const JsonFields fields{node, "subset key", {"name", "first_index", "index_count", "material"}};
    Subset subset{.first_index = fields.at("first_index").as_dword(),
                  .index_count = fields.at("index_count").as_dword()};
    if (const JsonNode* name = fields.find("name")) subset.name = name->as_string();
    if (const JsonNode* material = fields.find("material")) subset.material = read_material(*material);
    return subset;
}

Bone bone_in_json(const JsonNode& node, std::size_t place) {
    const JsonFields fields{node, "bone key", {"index", "name", "offset"}};
    if (const JsonNode* index = fields.find("index"); index && index->as_dword() != place) {
        throw Error{fmt::format("bones are listed in order, so this one's index must be {}", place), index->location()};
    }
    Bone bone;
    if (const JsonNode* name = fields.find("name")) bone.name = name->as_string();
    if (const JsonNode* offset = fields.find("offset")) bone.offset = read_matrix_numbers(*offset);
    return bone;
}

std::span<const JsonNode> items_in_json(const JsonNode* list) {
    return list ? list->as_array() : std::span<const JsonNode>{};
}

void read_info_in_json(const JsonFields& fields, MeshInfo& info) {
    for (const JsonNode& subset : items_in_json(fields.find("subsets"))) info.subsets.push_back(subset_in_json(subset));
    for (const JsonNode& bone : items_in_json(fields.find("bones"))) {
        info.bones.push_back(bone_in_json(bone, info.bones.size()));
    }
    if (const JsonNode* stages = fields.find("texcoord_index")) {
        TexcoordIndices& indices = info.texcoord_index.emplace();
        for (const JsonNode& stage : stages->as_array()) {
            indices.push_back(stage.is_null() ? std::nullopt : std::optional{stage.as_dword()});
        }
    }
    if (const JsonNode* viewport = fields.find("viewport")) info.viewport = viewport_in_json(*viewport);
    if (const JsonNode* fog_color = fields.find("fog_color")) info.fog_color = read_packed_color(*fog_color);
}

std::optional<ClipStatus> clip_status_in_json(const JsonFields& fields) {
    const JsonNode* extents = fields.find("extents");
    if (!extents) return std::nullopt;
    const auto code = [&](std::string_view name) {
        const JsonNode* node = fields.find(name);
        return static_cast<ClipCode>(node ? node->as_dword(0xffff) : 0);
    };
    return ClipStatus{code("clip_union"), code("clip_intersection"), read_floats<4>(*extents)};
}

void require_vertices_key(const JsonNode& members, const JsonText& source) {
    const auto has = [&](std::string_view key) {
        return std::ranges::any_of(members.children, [&](const JsonNode& node) { return name_key(node.key) == key; });
    };
    if (has("vertices")) return;
    if (has("renderstates") || has("transforms") || has("lights") || has("texturestages")) {
        throw Error{"this is a render state, not a mesh", {.file = source.file}, "give a state with -s"};
    }
    if (has("asset")) throw Error{"this is glTF, not vertices as JSON", {.file = source.file}, "name it .gltf"};
    if (has("version")) throw Error{"this JSON file is no mesh: it has no \"vertices\"", {.file = source.file}};
}

Mesh mesh_in_json(const JsonText& source, Findings& warnings) {
    const JsonOutline outline = read_json_outline(source);
    require_vertices_key(outline.members, source);
    const JsonFields fields{outline.members,
                            "mesh key",
                            {"fvf", "fvf_code", "stride", "declaration", "vertices", "indices", "subsets", "bones",
                             "texcoord_index", "viewport", "fog_color", "clip_union", "clip_intersection", "extents"}};
    for (const JsonNode* list : {&fields.at("vertices"), fields.find("indices")}) {
        if (list && !list->is_array()) throw list->mismatch("a list");
    }

    Mesh mesh;
    mesh.info.layout = layout_in_json(fields, elements_of_first_vertex(source, outline.vertices), warnings);
    read_json_vertices(source, outline.vertices, mesh);
    read_json_indices(source, outline.indices, mesh);
    read_info_in_json(fields, mesh.info);
    mesh.clip_status = clip_status_in_json(fields);
    require_sound_info(mesh.info, mesh.indices.size(), {.file = source.file});
    return mesh;
}

}  // namespace

std::unique_ptr<MeshStream> read_json_mesh(const InputFile& file, const ReadOptions&, Findings& warnings) {
    const TextFile contents{file};
    if (trim(contents.text()).empty()) throw Error{"the file is empty", file.location()};
    const JsonText source{file.path().string(), contents.text()};
    try {
        return stream_of(mesh_in_json(source, warnings));
    } catch (const Error&) {
        // A slip in the syntax comes first: whatever else was found may only follow from it.
        require_json_syntax(source.file, source.text);
        throw;
    }
}

}  // namespace vbproc
