#include "vbproc/commands/preview.h"

#include <fmt/core.h>

#include "core/words.h"
#include "jobs/single_call.h"
#include "pipeline/picture_fog.h"
#include "vbproc/diagnose.h"

namespace vbproc {
namespace {

/// Processing a dump again would take its clip-space vertices for screen positions. A state only supplies what the
/// dump's format had no room for.
Mesh dump_to_draw(const SingleCall& call, const PreviewOptions& options, Report& report) {
    const CallOptions& given = options.call;
    if (given.dest_fvf || given.src_start || given.count || given.dest_index || given.dest || given.no_copy_data) {
        throw Error{"a dump is drawn as it is, so the options of the ProcessVertices call do not apply",
                    {.file = report.subject},
                    "run `vbproc process` with them first"};
    }
    Mesh dump = load(*call.mesh);
    if (options.state.files.empty() && options.state.overrides.empty() && !options.state.fit) return dump;
    if (dump.info.viewport) {
        report.closing = "note: a dump is drawn as it is, so the state was not used\n";
        return dump;
    }
    dump.info.viewport = call.state.viewport;
    dump.info.fog_color = picture_fog_color(call.state.fog, call.state.fog.vertex_mode != FogMode::none);
    return dump;
}

std::optional<Mesh> processed_to_draw(const SingleCall& call, Report& report) {
    if (!call.judge(report)) return std::nullopt;
    const std::unique_ptr<ProcessedStream> processed = open_processed(*call.mesh, call.state, call.earlier.get());
    Mesh dump = load(*processed);
    const OutputPlan& plan = processed->pipeline().plan();
    report.findings.append_range(diagnose_clipping(processed->totals(), plan, call.state));
    return dump;
}

void describe_picture(const Picture& picture, const Mesh& dump, const std::string& output, Report& report) {
    const std::size_t triangles = dump.indices.size() / 3;
    const std::string drawn = triangles == 0 ? counted(dump.vertex_count(), "point") : counted(triangles, "triangle");
    report.text = fmt::format("{} -> {}: {} on {}x{} pixels\n", printable(report.subject), printable(output), drawn,
                              picture.size.width, picture.size.height);
    if (picture.covered_pixels == 0) {
        report.closing += "note: nothing shows in the picture\n";
    } else if (picture.relief) {
        report.closing += fmt::format(
            "note: {}, so slopes are tinted grey to show the shape\n",
            dump.info.layout.find(DeclUsage::color) ? "every vertex is black" : "the vertices have no DIFFUSE");
    }
    report.json.add("output", output)
        .add("width", picture.size.width)
        .add("height", picture.size.height)
        .add("vertex_count", dump.vertex_count())
        .add("triangle_count", triangles)
        .add("covered_pixels", picture.covered_pixels)
        .add("relief", picture.relief);
}

}  // namespace

ExitStatus run_preview(const PreviewOptions& options, Console& console) {
    Job job("preview", options.report, console);
    Report report{.subject = options.mesh.string()};
    report.json.add("input", report.subject);
    const SingleCall call(job, options, report.findings);
    const std::filesystem::path path = options.output.value_or(options.mesh.filename().replace_extension(".png"));
    const std::unique_ptr<Output> out = job.open_output(path, "the picture");

    const bool is_dump = call.mesh->info().layout.pretransformed();
    const std::optional<Mesh> dump = is_dump ? dump_to_draw(call, options, report) : processed_to_draw(call, report);
    if (dump && job.accepts(report.findings)) {
        const Picture picture = draw_preview(*dump, options.style);
        write_png(picture, *out);
        out->commit();
        describe_picture(picture, *dump, path.string(), report);
        if (options.state.fit) call.describe_camera(report);
    }
    return job.deliver(std::move(report));
}

}  // namespace vbproc
