#include "vbproc/commands/extract.h"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "core/words.h"
#include "io/state/printer.h"
#include "jobs/capture_reading.h"
#include "jobs/job.h"

namespace vbproc {
namespace {

constexpr const char* case_mesh = "mesh.vbd";
constexpr const char* case_state = "state.json";
constexpr const char* case_expected = "expected.vbd";
constexpr const char* case_dest = "dest.vbd";
constexpr const char* case_result = "reference.vbd";

/// Even a file that this call would not write is refused, since it would pass for a part of the case.
void require_room_for_case(const std::filesystem::path& folder) {
    for (const char* name : {case_mesh, case_state, case_expected, case_dest}) {
        std::error_code absent;
        if (std::filesystem::exists(std::filesystem::symlink_status(folder / name, absent))) {
            throw Error{"this file exists already, and extract replaces none",
                        {.file = (folder / name).string()},
                        "name another folder with -o"};
        }
    }
}

/// As one word of a command line.
std::string shell_word(const std::filesystem::path& path) {
    std::string word = path.generic_string();
    if (word.starts_with('-') || word.starts_with('@')) word.insert(0, "./");
    if (word.find_first_of(" \t\n!\"#$&'()*;<>?[\\]^`{|}~") == std::string::npos) return word;
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? std::string{R"('\'')"} : std::string(1, letter);
    return quoted + "'";
}

std::vector<std::string> next_commands(const ExtractedCall& call, const std::filesystem::path& folder) {
    const auto file = [&](const char* name) { return shell_word(folder / name); };
    const Viewport& viewport = call.state.viewport;
    const double far_edge = std::max(1.0 * viewport.x + viewport.width, 1.0 * viewport.y + viewport.height);
    return {fmt::format("vbproc process {} -s {}{} -o {}", file(case_mesh), file(case_state),
                        call.dest ? " --dest " + file(case_dest) : "", file(case_result)),
            fmt::format("vbproc diff {} {} --color-tol 1 --rel-tol 1e-4 --abs-tol 1e-4 --screen-tol {}",
                        file(case_result), call.expected ? file(case_expected) : "YOUR_DUMP", far_edge / 1e4)};
}

std::string state_text_of(const ExtractedCall& call) {
    return fmt::format("// The state at call {}, {}, in frame {}. What is left out has the device's default.\n",
                       call.source.call, call.source.method, call.source.frame) +
           state_json(call.state, {.only_changes = true, .comments = call.state_comments}).pretty();
}

/// Writes all of the files or none. Returns a line of the report for each.
std::string write_case(Job& job, ExtractedCall call, const std::filesystem::path& folder, JsonValue& json) {
    make_folder(folder);

    std::vector<std::unique_ptr<Output>> outputs;
    std::string lines;
    const auto open = [&](const char* name, const std::string& what) -> Output& {
        lines += fmt::format("  {:<13} {}\n", name, what);
        json.add(std::filesystem::path{name}.stem().string(), (folder / name).string());
        return *outputs.emplace_back(job.open_output(folder / name, name));
    };
    const auto write = [&](const char* name, const std::string& what, Mesh& mesh) {
        write_mesh(*stream_of(std::move(mesh)), DumpFormat::vbd, open(name, what));
    };
    write(case_mesh,
          fmt::format("{} and {}", counted(call.mesh.vertex_count(), "vertex", "vertices"),
                      counted(call.mesh.indices.size() / 3, "triangle")),
          call.mesh);
    open(case_state, "what differs from the device's defaults").write_text(state_text_of(call));
    if (call.expected) write(case_expected, "what the runtime computed, as the program read it back", *call.expected);
    if (call.dest) write(case_dest, "what the destination held before", *call.dest);
    for (const auto& output : outputs) output->finish();
    for (const auto& output : outputs) output->commit();
    return lines;
}

}  // namespace

ExitStatus run_extract(const ExtractOptions& options, Console& console) {
    Job job("extract", options.report, console);
    job.guard().add_input(options.capture);
    require_room_for_case(options.folder);
    ExtractedCall call = extract_call(options.capture, options.call, progress_on(console));
    // Reading may have taken minutes.
    require_room_for_case(options.folder);
    warn_of_gaps(options.capture, call.extent, console);

    std::vector<std::string> notes = call.notes;
    if (call.extent.damage) notes.push_back("the capture is damaged after this call: " + *call.extent.damage);
    if (!call.expected) {
        notes.emplace_back(
            "the capture has no result for this call, which takes a READONLY lock after ProcessVertices; "
            "compare with a dump of your own");
    }
    const std::vector<std::string> commands = next_commands(call, options.folder);

    Report report{.subject = options.capture.string()};
    report.json.add("input", report.subject).add("call", call.source.call).add("frame", call.source.frame);
    report.json.add("method", call.source.method).add("vertex_count", call.source.vertex_count);
    report.text = fmt::format("{}: call {} (frame {}), {}, is now in {}\n", printable(report.subject), call.source.call,
                              call.source.frame, call.source.method, printable(options.folder.string()));
    report.text += write_case(job, std::move(call), options.folder, report.json);
    for (const std::string& note : notes) report.text += "note: " + note + '\n';
    report.text += "next:\n";
    for (const std::string& command : commands) report.text += "  " + printable(command) + '\n';
    report.json.add("notes", notes).add("next", commands);
    return job.deliver(std::move(report));
}

}  // namespace vbproc
