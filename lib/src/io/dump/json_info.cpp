#include "io/dump/json_info.h"

#include <utility>

#include "io/json/values.h"

namespace vbproc {
namespace {

JsonValue subset_as_json(const Subset& subset) {
    JsonValue json = JsonValue::object(
        {{"name", subset.name}, {"first_index", subset.first_index}, {"index_count", subset.index_count}});
    if (subset.material) json.add("material", material_json(*subset.material));
    return json;
}

}  // namespace

JsonValue declaration_as_json(const VertexLayout& layout) {
    JsonValue elements = JsonValue::array();
    for (const VertexElement& element : layout.elements) {
        elements.push(JsonValue::object({{"stream", 0},
                                         {"offset", element.offset},
                                         {"type", to_string(element.type)},
                                         {"usage", to_string(element.usage)},
                                         {"usage_index", element.usage_index}}));
    }
    return elements;
}

JsonValue layout_as_json(const VertexLayout& layout) {
    JsonValue json = JsonValue::object();
    const std::optional<Fvf> fvf = layout.fvf();
    if (fvf) json.add("fvf", to_string(*fvf)).add("fvf_code", fvf->code());
    json.add("stride", layout.stride);
    if (!fvf || VertexLayout{*fvf}.elements != layout.elements) json.add("declaration", declaration_as_json(layout));
    return json;
}

JsonValue drawing_state_as_json(const MeshInfo& info) {
    JsonValue json = JsonValue::object();
    if (info.texcoord_index) json.add("texcoord_index", *info.texcoord_index);
    if (const std::optional<Viewport>& viewport = info.viewport) {
        json.add("viewport", JsonValue::object({{"x", viewport->x},
                                                {"y", viewport->y},
                                                {"width", viewport->width},
                                                {"height", viewport->height},
                                                {"min_z", viewport->min_z},
                                                {"max_z", viewport->max_z}}));
    }
    if (info.fog_color) json.add("fog_color", packed_color_json(*info.fog_color));
    return json;
}

JsonValue parts_as_json(const MeshInfo& info) {
    JsonValue subsets = JsonValue::array();
    for (const Subset& subset : info.subsets) subsets.push(subset_as_json(subset));
    JsonValue bones = JsonValue::array();
    for (std::size_t index = 0; index < info.bones.size(); ++index) {
        const Bone& bone = info.bones[index];
        bones.push(JsonValue::object({{"index", index}, {"name", bone.name}, {"offset", bone.offset.rows}}));
    }
    JsonValue json = JsonValue::object();
    if (!subsets.empty()) json.add("subsets", std::move(subsets));
    if (!bones.empty()) json.add("bones", std::move(bones));
    return json;
}

JsonValue clip_status_as_json(const MeshStream& mesh) {
    JsonValue json = JsonValue::object();
    const std::optional<ClipStatus> status = mesh.clip_status();
    if (!status) return json;
    if (mesh.has_clip_codes()) {
        json.add("clip_union", status->clip_union).add("clip_intersection", status->clip_intersection);
    }
    json.add("extents", status->extents);
    return json;
}

}  // namespace vbproc
