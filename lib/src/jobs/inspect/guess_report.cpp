#include "jobs/inspect/guess_report.h"

#include <fmt/core.h>

#include <string>
#include <vector>

#include "core/words.h"
#include "io/mesh_formats.h"
#include "jobs/detail_rows.h"
#include "vbproc/layout_guess.h"

namespace vbproc {
namespace {

InputFile buffer_to_guess(const InspectOptions& options) {
    const SourceOptions& source = options.source;
    if (options.output || options.format || source.fvf || source.declaration) {
        throw Error{"--guess only ranks layouts", {}, "run it without -o, -f, --src-fvf and --src-decl"};
    }
    const InputFile file{options.file};
    if (!is_raw_buffer(file)) {
        throw Error{
            fmt::format("--guess is for a raw buffer, but this {} file says what its vertices hold", format_name(file)),
            file.location(), "leave --guess out"};
    }
    if (source.offset >= file.size()) {
        throw Error{file.size() == 0 ? "the file is empty"
                                     : fmt::format("the offset is {}, but the file has {}", source.offset,
                                                   counted(file.size(), "byte")),
                    file.location()};
    }
    return file.skipping(source.offset);
}

std::string guess_advice(const std::vector<LayoutGuess>& guesses, const SourceOptions& source) {
    if (guesses.empty()) {
        return "help: if the file has a header, give --offset; if its vertices are padded or packed, it needs --stride "
               "or a declaration\n";
    }
    std::string options = fmt::format("--src-fvf {:#x}", guesses.front().fvf.code());
    if (source.stride && *source.stride != guesses.front().fvf.stride())
        options += fmt::format(" --stride {}", *source.stride);
    if (source.offset != 0) options += fmt::format(" --offset {}", source.offset);
    return fmt::format("help: read it with {}\n", options);
}

}  // namespace

void report_guesses(const InspectOptions& options, Report& report) {
    const InputFile buffer = buffer_to_guess(options);
    const std::string head = buffer.head(guess_head_bytes);
    const std::vector<LayoutGuess> guesses =
        guess_layouts(std::as_bytes(std::span{head}), buffer.size(), options.source.stride);

    report.text = fmt::format("{}: {}; {}\n", printable(report.subject), counted(buffer.size(), "byte"),
                              guesses.empty() ? "no FVF fits them" : "the likeliest layout first");
    JsonValue candidates = JsonValue::array();
    std::size_t rank = 0;
    for (const LayoutGuess& guess : guesses) {
        report.text += fmt::format("\n{}. {}: {} of {} bytes\n", ++rank, code_and_flags(guess.fvf),
                                   counted(guess.vertex_count, "vertex", "vertices"), guess.fvf.stride());
        for (const std::string& reason : guess.reasons) report.text += fmt::format("     {}\n", reason);
        candidates.push(JsonValue::object({{"fvf", to_string(guess.fvf)},
                                           {"fvf_code", guess.fvf.code()},
                                           {"stride", guess.fvf.stride()},
                                           {"vertex_count", guess.vertex_count},
                                           {"score", static_cast<float>(guess.score)},
                                           {"reasons", guess.reasons}}));
    }
    report.closing = guess_advice(guesses, options.source);
    report.json.add("bytes", buffer.size()).add("candidates", candidates);
}

}  // namespace vbproc
