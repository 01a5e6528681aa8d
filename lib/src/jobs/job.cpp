#include "jobs/job.h"

#include <fmt/core.h>

#include <utility>

#include "core/words.h"
#include "diagnose/stride_check.h"
#include "io/mesh_formats.h"
#include "io/mesh_reader.h"
#include "vbproc/plan.h"
#include "vbproc/prepare.h"
#include "vbproc/state_io.h"

namespace vbproc {
namespace {

void apply_call_options(const CallOptions& call, RenderState& state, Findings& warnings) {
    const auto set = [&](auto& setting, std::optional<std::uint32_t> value, const char* path, const char* option) {
        if (!value) return;
        setting = std::uint32_t{*value};
        state.origins[path] = {.file = option};
    };
    set(state.call.src_start, call.src_start, "process.src_start", "--src-start");
    set(state.call.count, call.count, "process.count", "--count");
    set(state.call.dest_index, call.dest_index, "process.dest_index", "--dest-index");
    if (call.no_copy_data) {
        set(state.call.flags, state.call.flags | CallSettings::do_not_copy_data, "process.flags", "--no-copy-data");
    }
    if (call.dest_fvf) set_dest_fvf(state, *call.dest_fvf, option_location("--dest-fvf", *call.dest_fvf), warnings);
}

std::optional<VertexLayout> raw_layout_of(const SourceOptions& source, Findings& warnings) {
    if (source.fvf && source.declaration) throw Error{"--src-fvf and --src-decl both give the layout; keep one"};
    if (!source.fvf && !source.declaration) {
        if (!source.stride && source.offset == 0 && !source.indices) return std::nullopt;
        throw Error{"--stride, --offset and --indices are for a raw vertex buffer, which needs a layout",
                    {},
                    "give --src-fvf or --src-decl"};
    }
    VertexLayout layout;
    if (source.fvf) {
        layout =
            VertexLayout{parse_fvf(*source.fvf, FvfUse::source, option_location("--src-fvf", *source.fvf), warnings)};
    } else {
        layout = read_declaration(*source.declaration);
        require_source_layout(layout, {.file = source.declaration->string()});
    }
    if (source.stride) {
        layout.stride = *source.stride;
        require_source_layout(layout, {.file = "--stride"});
    }
    return layout;
}

/// A report is text whatever its file is called, which a CI system would find out only later.
std::string misnamed_report_note(const std::filesystem::path& file) {
    const std::string extension = to_lower(file.extension().string());
    if (extension != ".json" && extension != ".xml" && extension != ".sarif") return {};
    return fmt::format("note: the report in {} is plain text; did you mean --report {}?\n", printable(file.string()),
                       extension == ".xml" ? "junit" : extension.substr(1));
}

}  // namespace

Location option_location(const std::string& option, const std::string& value) {
    return {.file = option, .excerpt = value, .mark_length = value.size()};
}

void set_dest_fvf(RenderState& state, std::string_view text, const Location& where, Findings& warnings) {
    // How the FVF that is replaced was spelled no longer matters.
    if (const Location replaced = state.origin("process.dest_fvf"); !replaced.file.empty()) {
        std::erase_if(warnings, [&](const Finding& warning) { return warning.location == replaced; });
    }
    state.call.dest_fvf = parse_fvf(text, FvfUse::destination, where, warnings);
    state.origins["process.dest_fvf"] = where;
}

std::unique_ptr<MeshStream> open_prepared(const std::filesystem::path& path, const ReadOptions& options,
                                          const Preparation& preparation, Findings& warnings) {
    const InputFile file{path};
    std::unique_ptr<MeshStream> mesh = open_mesh(file, options, warnings);
    if (mesh->vertex_count() == 0) throw Error{"the mesh has no vertices", {.file = path.string()}};
    if (const std::optional<Fvf> fvf = options.raw_layout ? options.raw_layout->fvf() : std::nullopt;
        fvf && fvf->stride() == options.raw_layout->stride && is_raw_buffer(file)) {
        warnings.append_range(diagnose_stride(file.skipping(options.raw_offset), *fvf));
    }
    return prepare(std::move(mesh), preparation);
}

Job::Job(std::string command, const ReportOptions& options, Console& console)
    : command_(std::move(command)), options_(options), console_(console), filter_(options), guard_(options.force) {}

RenderState Job::load_state(const StateOptions& state, const CallOptions& call, Findings& warnings) {
    for (const std::filesystem::path& file : state.files) {
        guard_.add_input(file);
        console_.log("reading the state " + file.string());
    }
    RenderState loaded = read_state(state.files, state.overrides, warnings);
    apply_call_options(call, loaded, warnings);
    return loaded;
}

ReadOptions Job::read_options(const SourceOptions& source, Findings& warnings) {
    if (source.declaration) guard_.add_input(*source.declaration);
    if (source.indices) guard_.add_input(*source.indices);
    return {.raw_layout = raw_layout_of(source, warnings),
            .raw_offset = source.offset,
            .raw_indices = source.indices,
            .raw_index_bits = source.index_size.value_or(16),
            .on_side_file = [this](const std::filesystem::path& file) { guard_.add_input(file); }};
}

std::unique_ptr<MeshStream> Job::open_source(const std::filesystem::path& path, const SourceOptions& source,
                                             Findings& warnings) {
    guard_.add_input(path);
    console_.log("reading " + path.string());
    return open_prepared(path, read_options(source, warnings), source.preparation, warnings);
}

std::unique_ptr<MeshStream> Job::open_earlier(const CallOptions& call, const VertexLayout& source,
                                              const RenderState& state, Findings& warnings) {
    if (!call.dest) return nullptr;
    const Fvf fvf = state.call.dest_fvf ? *state.call.dest_fvf : plan_output(source, state).required;
    return open_mesh(*call.dest, {.raw_layout = VertexLayout{fvf}}, warnings);
}

std::unique_ptr<Output> Job::open_output(const std::filesystem::path& path, std::string purpose) {
    plan_report();
    auto output = std::make_unique<Output>(guard_.plan_output(path, std::move(purpose)), guard_, console_);
    if (output->is_stdout()) move_report_to_stderr();
    return output;
}

bool Job::accepts(Findings& findings) const {
    filter_.apply(findings);
    return !has_errors(findings);
}

void Job::plan_report() {
    if (options_.file && !report_file_) report_file_ = guard_.plan_output(*options_.file, "the report");
}

ExitStatus Job::deliver(Report whole, std::vector<Report> parts) {
    const std::unique_ptr<Reporter> reporter = open_report(JsonLayout::flat);
    for (Report& part : parts) {
        settle(part);
        reporter->add(part);
    }
    settle(whole);
    return reporter->finish(whole);
}

std::unique_ptr<Reporter> Job::open_report(JsonLayout layout) {
    plan_report();
    std::unique_ptr<Output> file;
    if (report_file_ && !report_file_->is_stdout) file = std::make_unique<Output>(*report_file_, guard_, console_);
    if (file && options_.format == ReportFormat::text && console_.verbosity() != Verbosity::quiet) {
        console_.write_text(Channel::err, misnamed_report_note(file->planned().path));
    }
    return std::make_unique<Reporter>(command_, options_.format, layout, console_, report_channel_, std::move(file));
}

void Job::settle(Report& report) const {
    filter_.apply(report.findings);
    cap_findings(report);
}

}  // namespace vbproc
