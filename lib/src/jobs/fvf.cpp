#include <fmt/core.h>

#include "core/columns.h"
#include "core/words.h"
#include "diagnose/c_source.h"
#include "io/dump/json_info.h"
#include "jobs/job.h"
#include "vbproc/commands/fvf.h"
#include "vbproc/layout_guess.h"
#include "vbproc/state_io.h"

namespace vbproc {
namespace {

/// `XYZ NORMAL` and `XYZ + NORMAL` both mean XYZ|NORMAL.
std::string joined_flags(const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words) {
        const bool separated =
            text.empty() || text.find_last_of("|+,(") == text.size() - 1 || word.find_first_of("|+,()") == 0;
        text.append(separated ? "" : "|").append(word);
    }
    return text;
}

Fvf read_valid_fvf(const std::string& text, Findings& warnings) {
    const Location where = option_location("CODE", text);
    const Fvf fvf = parse_fvf(text, FvfUse::any, where, warnings);
    if (const auto problem = fvf_problem(fvf)) {
        throw Error{fmt::format("{:#x} ({}) is not a valid FVF: {}", fvf.code(), to_string(fvf), *problem), where,
                    warnings.empty() ? "" : warnings.back().help};
    }
    return fvf;
}

std::string element_table(const VertexLayout& layout) {
    if (layout.elements.empty()) return {};
    std::vector<TableRow> rows{{"offset", "bytes", "element", "type"}};
    for (const VertexElement& element : layout.elements) {
        rows.push_back({std::to_string(element.offset), std::to_string(byte_size(element.type)), element_name(element),
                        std::string(to_string(element.type))});
    }
    return "\n" + aligned_columns(rows, "   ");
}

void describe_layout(const VertexLayout& layout, std::optional<Fvf> fvf, Report& report) {
    const std::string why_none = fvf ? "" : why_no_fvf(layout);
    const std::string c_struct = c_struct_of(layout);
    const std::string heading = fvf ? fmt::format("{0:#x} ({0}) is {1}", fvf->code(), to_string(*fvf))
                                    : "This declaration has no FVF: " + why_none;
    report.text = fmt::format("/* {}\n   {} a vertex{}\n{}*/\n", heading, counted(layout.stride, "byte"),
                              layout.position() ? "" : "; with no position, it is neither a source nor a destination",
                              element_table(layout));
    if (!c_struct.empty()) report.text += c_struct + "\n";
    report.text += fmt::format("#ifdef D3DDECL_END /* from d3d9.h */\n{}{}#endif\n",
                               fvf ? fmt::format("#define VERTEX_FVF ({})\n", to_c_expression(*fvf)) : "",
                               c_declaration_of(layout));

    report.json.add("fvf", fvf ? JsonValue(to_string(*fvf)) : JsonValue())
        .add("fvf_code", fvf ? JsonValue(fvf->code()) : JsonValue())
        .add("stride", layout.stride)
        .add("elements", declaration_as_json(layout))
        .add(fvf ? "c_expression" : "why_no_fvf", fvf ? to_c_expression(*fvf) : why_none)
        .add("c_struct", c_struct.empty() ? JsonValue() : JsonValue(c_struct));
}

void list_likely_codes(std::uint32_t stride, Report& report) {
    const std::vector<Fvf> codes = likely_fvfs(stride);
    if (codes.empty()) {
        throw Error{fmt::format("no FVF has a stride of {}", counted(stride, "byte")),
                    option_location("--stride", std::to_string(stride)),
                    "an FVF's stride is a multiple of 4 from 12 to 184; any other has padding or needs a declaration"};
    }
    std::vector<TableRow> rows;
    JsonValue candidates = JsonValue::array();
    for (const Fvf fvf : codes) {
        rows.push_back({fmt::format("{:#x}", fvf.code()), to_string(fvf)});
        candidates.push(JsonValue::object({{"fvf", to_string(fvf)}, {"fvf_code", fvf.code()}, {"stride", stride}}));
    }
    report.text = fmt::format("FVFs of {} bytes a vertex, the most usual first:\n{}", stride, aligned_columns(rows));
    report.closing = "help: if you have the buffer, `vbproc inspect FILE --guess` ranks them by its bytes\n";
    report.json.add("stride", stride).add("candidates", candidates);
}

}  // namespace

ExitStatus run_fvf(const FvfOptions& options, Console& console) {
    if ((options.code.empty() ? 0 : 1) + (options.declaration ? 1 : 0) + (options.stride ? 1 : 0) != 1) {
        throw Error{"give exactly one of CODE, --src-decl FILE and --stride N", {}, "for example: vbproc fvf 0x112"};
    }
    Job job("fvf", options.report, console);
    Report report;
    if (options.stride) {
        list_likely_codes(*options.stride, report);
    } else if (options.declaration) {
        job.guard().add_input(*options.declaration);
        const VertexLayout layout = read_declaration(*options.declaration);
        describe_layout(layout, layout.fvf(), report);
    } else {
        const Fvf fvf = read_valid_fvf(joined_flags(options.code), report.findings);
        describe_layout(VertexLayout{fvf}, fvf, report);
    }
    return job.deliver(std::move(report));
}

}  // namespace vbproc
