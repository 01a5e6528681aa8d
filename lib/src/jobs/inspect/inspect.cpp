#include "vbproc/commands/inspect.h"

#include <fmt/core.h>

#include <string>
#include <utility>
#include <vector>

#include "core/words.h"
#include "jobs/detail_rows.h"
#include "jobs/inspect/description.h"
#include "jobs/inspect/guess_report.h"
#include "jobs/job.h"

namespace vbproc {
namespace {

std::string size_words(const MeshStream& mesh) {
    const std::size_t triangles = mesh.index_count() / 3;
    return counted(mesh.vertex_count(), "vertex", "vertices") + " and " +
           (triangles == 0 ? "no triangles" : counted(triangles, "triangle"));
}

/// What raw and csv have no room for, and which changes what the file gives when it is read again.
std::string left_out_note(const MeshStream& mesh, DumpFormat format, bool indices_written) {
    if (format != DumpFormat::raw && format != DumpFormat::csv) return {};
    std::vector<std::string> parts;
    if (mesh.index_count() != 0 && !indices_written) parts.emplace_back("triangles");
    if (!mesh.material_runs().empty()) parts.emplace_back("materials");
    if (!mesh.info().bones.empty()) parts.emplace_back("bones");
    if (format == DumpFormat::raw && mesh.has_clip_codes()) parts.emplace_back("clip codes");
    if (parts.empty()) return {};
    return fmt::format("note: {} has no room for the {}; vbd and json keep all\n", to_string(format), listed(parts));
}

void convert_mesh(const MeshStream& mesh, const InspectOptions& options, Job& job, Report& report) {
    const std::filesystem::path path = options.output.value_or("-");
    const DumpFormat format = dump_format_for(options.format, path, job.console());
    const std::unique_ptr<Output> out = job.open_output(path, "the converted file");
    const std::unique_ptr<Output> indices =
        options.write_indices ? job.open_output(index_path_beside(out->planned()), "the indices") : nullptr;
    const std::string name = printable(report.subject);
    if (!job.accepts(report.findings)) {
        report.text = name + ": not written, since --strict makes warnings errors\n";
        return;
    }

    write_mesh(mesh, format, *out);
    out->finish();
    report.json.add("output", path.string());
    std::string index_rows;
    if (indices) {
        const std::uint32_t bits = write_indices(mesh, options.source.index_size, *indices);
        indices->commit();
        const std::filesystem::path& index_path = indices->planned().path;
        index_rows = indices_row(index_path, mesh.index_count(), bits) + subset_rows(mesh.info().subsets);
        report.json.add("index_output", index_path.string()).add("index_size", bits);
    }
    const bool changed = out->commit();
    if (out->is_stdout() || job.console().verbosity() == Verbosity::quiet) return;
    report.text = fmt::format("{} -> {}{}: {}\n{}", name, printable(path.string()), changed ? "" : " (unchanged)",
                              size_words(mesh), index_rows);
    report.closing = left_out_note(mesh, format, options.write_indices) + misnamed_dump_note(path, format);
}

}  // namespace

ExitStatus run_inspect(const InspectOptions& options, Console& console) {
    Job job("inspect", options.report, console);
    Report report{.subject = options.file.string()};
    report.json.add("input", report.subject);
    const bool converts = options.output || options.format;
    if (options.write_indices && !converts) throw Error{"--write-indices puts a file beside the output", {}, "give -o"};
    if (options.guess) {
        job.guard().add_input(options.file);
        report_guesses(options, report);
        return job.deliver(std::move(report));
    }

    const std::unique_ptr<MeshStream> mesh = job.open_source(options.file, options.source, report.findings);
    const bool is_dump = mesh->info().layout.pretransformed();
    // A conversion's text needs no second pass over the vertices.
    if (!converts || options.report.format != ReportFormat::text) {
        const Survey survey = survey_of(*mesh);
        report.json.add("kind", is_dump ? "dump" : "mesh").append(description_json(*mesh, survey));
        report.text = fmt::format("{}: a {} of {}\n{}", printable(report.subject), is_dump ? "dump" : "mesh",
                                  size_words(*mesh), description_text(*mesh, survey));
    }
    if (converts) convert_mesh(*mesh, options, job, report);
    return job.deliver(std::move(report));
}

}  // namespace vbproc
