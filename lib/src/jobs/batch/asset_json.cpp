#include "jobs/batch/asset_json.h"

namespace vbproc {
namespace {

JsonValue requirements_json(const CallVerdict& verdict, const RenderState& state) {
    JsonValue list = JsonValue::array();
    for (const auto& [element, reason, location] : requirements(verdict.plan, verdict.source, state)) {
        JsonValue json = JsonValue::object({{"element", element_name(element)},
                                            {"type", to_string(element.type)},
                                            {"offset", element.offset},
                                            {"reason", reason}});
        if (!location.file.empty()) json.add("file", location.file);
        if (location.line != 0) json.add("line", location.line);
        list.push(std::move(json));
    }
    return list;
}

JsonValue verdict_json(const std::optional<CallVerdict>& verdict) {
    if (!verdict) return JsonValue::object({{"required_fvf_code", {}}, {"texcoord_index", {}}, {"compatible", {}}});
    const std::optional<Fvf> source = verdict->source.fvf();
    constexpr std::array<std::string_view, 3> material_origins{"state", "mesh", "default"};
    const auto& material = verdict->material;
    return JsonValue::object(
        {{"source_fvf_code", source ? JsonValue(source->code()) : JsonValue()},
         {"required_fvf", to_string(verdict->plan.required)},
         {"required_fvf_code", verdict->plan.required.code()},
         {"dest_fvf", to_string(verdict->dest)},
         {"dest_fvf_code", verdict->dest.code()},
         {"stride", verdict->dest.stride()},
         {"texcoord_index", verdict->plan.texcoord_index},
         {"compatible", verdict->compatible},
         {"material", material ? JsonValue(material_origins.at(static_cast<std::size_t>(*material))) : JsonValue()}});
}

JsonValue dump_json(const std::optional<WrittenDump>& dump, const DumpTarget& target) {
    if (!dump) return JsonValue::object({{"status", "failed"}, {"output", {}}, {"vertex_count", {}}});
    JsonValue json = JsonValue::object({{"status", dump->changed ? "written" : "unchanged"},
                                        {"output", target.dump.path.string()},
                                        {"vertex_count", dump->vertex_count},
                                        {"triangle_count", dump->index_count / 3}});
    if (dump->clip) {
        json.add("clip_union", dump->clip->clip_union).add("clip_intersection", dump->clip->clip_intersection);
    }
    if (!target.indices) return json;
    JsonValue subsets = JsonValue::array();
    for (const Subset& subset : dump->subsets) {
        subsets.push(JsonValue::object(
            {{"name", subset.name}, {"first_index", subset.first_index}, {"index_count", subset.index_count}}));
    }
    json.add("indices", target.indices->path.string()).add("index_size", dump->index_bits);
    return json.add("subsets", std::move(subsets));
}

}  // namespace

JsonValue asset_json(const AssetTask& task, const AssetOutcome& outcome) {
    const std::filesystem::path& input = task.asset.input;
    JsonValue json = JsonValue::object({{"input", input.empty() ? JsonValue() : JsonValue(input.string())}});
    if (task.target) json.append(dump_json(outcome.dump, *task.target));
    json.append(verdict_json(outcome.verdict));
    if (outcome.fitted) json.add("view", outcome.fitted->view.rows).add("projection", outcome.fitted->projection.rows);
    if (!task.target && outcome.verdict)
        json.add("requirements", requirements_json(*outcome.verdict, task.group().state));
    return json;
}

}  // namespace vbproc
