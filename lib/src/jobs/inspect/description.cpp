#include "jobs/inspect/description.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "core/columns.h"
#include "core/words.h"
#include "diagnose/wording.h"
#include "io/dump/json_info.h"
#include "jobs/detail_rows.h"
#include "vbproc/commands/console.h"

namespace vbproc {
namespace {

std::string range_text(const ValueRange& range) {
    if (range.empty()) return "none";
    const std::string low = rounded_text(range.low);
    return range.low == range.high ? low : low + " to " + rounded_text(range.high);
}

std::string element_rows(const VertexLayout& layout, const Survey& survey) {
    std::vector<TableRow> rows{{"offset", "element", "type", "range of each component"}};
    for (std::size_t number = 0; number < layout.elements.size(); ++number) {
        const VertexElement& element = layout.elements[number];
        const ElementSurvey& found = survey.elements[number];
        std::vector<std::string> ranges;
        for (std::size_t i = 0; i < found.ranges.size(); ++i) {
            if (i < component_count(element.type) || !found.ranges[i].empty())
                ranges.push_back(range_text(found.ranges[i]));
        }
        std::string text = fmt::to_string(fmt::join(ranges, ", "));
        if (found.non_finite != 0)
            text += fmt::format("; {} infinite or NaN", counted(found.non_finite, "value is", "values are"));
        rows.push_back(
            {std::to_string(element.offset), element_name(element), std::string{to_string(element.type)}, text});
    }
    return aligned_columns(rows);
}

std::string dump_rows(const MeshStream& mesh, const Survey& survey) {
    const MeshInfo& info = mesh.info();
    std::string text;
    if (const std::string stages = stage_words(info.texcoord_index.value_or(TexcoordIndices{})); !stages.empty()) {
        text += detail_row("texcoords", stages);
    }
    if (const std::optional<Viewport>& view = info.viewport) {
        text += detail_row("viewport", fmt::format("{}x{} at ({}, {}), z {} to {}", view->width, view->height, view->x,
                                                   view->y, view->min_z, view->max_z));
    }
    if (info.fog_color) text += detail_row("fog colour", fmt::format("{:#010x}", *info.fog_color));
    if (const std::optional<ClipStatus> status = mesh.clip_status()) {
        const std::array<float, 4>& box = status->extents;
        text += detail_row("extents",
                           fmt::format("x {}, y {}", range_text({box[0], box[2]}), range_text({box[1], box[3]})));
    }
    if (mesh.has_clip_codes()) {
        text += detail_row("clipping", survey.in_clip_space == 0
                                           ? "every vertex is inside the frustum"
                                           : counted(survey.in_clip_space, "vertex is", "vertices are") +
                                                 " outside the frustum, and stored in clip space");
    }
    return text;
}

std::string bone_rows(const std::vector<Bone>& bones) {
    if (bones.empty()) return {};
    std::vector<TableRow> rows{{"bone", "name", "offset matrix"}};
    for (const Bone& bone : bones) {
        rows.push_back({std::to_string(rows.size() - 1), printable(bone.name), JsonValue(bone.offset.rows).one_line()});
    }
    return '\n' + aligned_columns(rows);
}

/// null if some axis has no finite value.
JsonValue bounds_json(const VertexLayout& layout, const Survey& survey) {
    const VertexElement* position = layout.position();
    const std::array<ValueRange, 4>& ranges = survey.elements[position - layout.elements.data()].ranges;
    std::array<Vec3, 2> bounds{};
    for (std::size_t axis = 0; axis < std::min(component_count(position->type), 3U); ++axis) {
        if (ranges[axis].empty()) return {};
        bounds[0][axis] = ranges[axis].low;
        bounds[1][axis] = ranges[axis].high;
    }
    return bounds;
}

}  // namespace

std::string description_text(const MeshStream& mesh, const Survey& survey) {
    const MeshInfo& info = mesh.info();
    const std::optional<Fvf> fvf = info.layout.fvf();
    return detail_row("FVF", fvf ? code_and_flags(*fvf) : "none: " + why_no_fvf(info.layout)) +
           detail_row("stride", counted(info.layout.stride, "byte")) + dump_rows(mesh, survey) +
           subset_rows(info.subsets) + '\n' + element_rows(info.layout, survey) + bone_rows(info.bones);
}

JsonValue description_json(const MeshStream& mesh, const Survey& survey) {
    const MeshInfo& info = mesh.info();
    const std::optional<Fvf> fvf = info.layout.fvf();
    JsonValue json = JsonValue::object({{"fvf", fvf ? JsonValue(to_string(*fvf)) : JsonValue()},
                                        {"fvf_code", fvf ? JsonValue(fvf->code()) : JsonValue()},
                                        {"stride", info.layout.stride},
                                        {"elements", declaration_as_json(info.layout)},
                                        {"vertex_count", mesh.vertex_count()},
                                        {"triangle_count", mesh.index_count() / 3},
                                        {"bounds", bounds_json(info.layout, survey)}});
    if (!fvf) json.add("why_no_fvf", why_no_fvf(info.layout));
    json.append(drawing_state_as_json(info)).append(clip_status_as_json(mesh)).append(parts_as_json(info));
    return json;
}

}  // namespace vbproc
