#include "shared_options.h"

namespace vbproc::app {
namespace {

void add_report_group(Command& command, ReportOptions& options, const std::vector<std::string>& formats) {
    command.group = "Report";
    command.choice<ReportFormat>("--report", "FORMAT", options.format, formats, "The report's format; default: text");
    command.option("--report-file", "FILE", options.file, "Write the report there; findings still show on stderr");
    command.flag("--strict", options.strict, "Make warnings errors");
    command.option("--ignore", "RULE", options.ignored, "Drop this rule's findings, unless they are errors");
    command.flag("--force", options.force, "Let an output replace a mesh or a state that is not an input");
}

}  // namespace

void add_format_option(Command& command, std::optional<DumpFormat>& format) {
    command.choice<DumpFormat>("-f,--format", "FORMAT", format, {"vbd", "raw", "json", "csv", "text"},
                               "The dump's format; default: by the output's extension, else vbd");
}

void add_state_file_options(Command& command, StateOptions& options) {
    command.group = "Render state";
    command.option("-s,--state", "FILE", options.files,
                   "A state as JSON; later files win. Default: the device's own state");
    command.option("--set", "PATH=VALUE", options.overrides, "Override one value: render_states.LIGHTING=false");
}

void add_state_options(Command& command, StateOptions& options) {
    add_state_file_options(command, options);
    command.flag("--fit", options.fit, "Replace view and projection by a camera that frames the mesh");
}

void add_call_options(Command& command, CallOptions& options) {
    command.group = "The ProcessVertices call";
    command.option("--dest-fvf", "FVF", options.dest_fvf,
                   "The destination's FVF, as 0x144 or XYZRHW+DIFFUSE+TEX1; default: derived");
    command.option("--src-start", "N", options.src_start, "SrcStartIndex");
    command.option("--count", "N", options.count, "VertexCount; default: the rest of the mesh");
    command.option("--dest-index", "N", options.dest_index, "DestIndex");
    command.option("--dest", "FILE", options.dest, "A dump of the destination's earlier contents; default: zeros");
    command.flag("--no-copy-data", options.no_copy_data, "D3DPV_DONOTCOPYDATA");
}

void add_source_options(Command& command, SourceOptions& options) {
    command.group = "Raw vertex buffers";
    command.option("--src-fvf", "FVF", options.fvf, "The layout as an FVF");
    command.option("--src-decl", "FILE", options.declaration, "The layout as a JSON list of D3DVERTEXELEMENT9s");
    command.option("--stride", "N", options.stride, "Bytes from one vertex to the next; default: the vertex's size");
    command.option("--offset", "N", options.offset, "Bytes before the first vertex");
    command.option("--indices", "FILE", options.indices, "A raw index buffer with a triangle list");
    const std::vector<std::string> widths{"16", "32"};
    const auto set_width = [&options, widths](const std::string& text) {
        options.index_size = 16U << parse_choice(text, widths);
    };
    command.custom("--index-size", "BITS", "Default: 16 when read, the least that fits when written", set_width)
        .choices = widths;

    command.group = "Preparing the mesh";
    command.flag("--flip-z", options.preparation.flip_z, "Negate z of positions and normals");
    command.flag("--flip-v", options.preparation.flip_v, "Replace v by 1 - v");
    command.flag("--flip-winding", options.preparation.flip_winding, "Reverse each triangle");
    command.flag("--gen-normals", options.preparation.gen_normals, "Add smooth normals where there are none");
}

void add_report_options(Command& command, ReportOptions& options) {
    add_report_group(command, options, {"text", "json"});
}

void add_ci_report_options(Command& command, ReportOptions& options) {
    add_report_group(command, options, {"text", "json", "junit", "sarif"});
}

}  // namespace vbproc::app
