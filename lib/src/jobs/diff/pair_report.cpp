#include "jobs/diff/pair_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <system_error>
#include <utility>

#include "core/rules/differences.h"
#include "core/rules/raw_buffers.h"
#include "core/words.h"
#include "io/mesh_formats.h"
#include "io/mesh_reader.h"

namespace vbproc {
namespace {

using OpenPair = std::array<std::unique_ptr<MeshStream>, 2>;

OpenPair open_pair(const DumpPair& pair, std::optional<Fvf> raw_fvf, Findings& warnings) {
    const std::array files{InputFile{pair.a}, InputFile{pair.b}};
    // A raw side may need the layout of the other, so that one is opened first.
    const std::size_t first = is_raw_buffer(files[0]) ? 1 : 0;
    ReadOptions options;
    if (raw_fvf) {
        options.raw_layout = VertexLayout{*raw_fvf};
    } else if (is_raw_buffer(files.at(first))) {
        throw Error{"both sides are raw, so neither says what its vertices hold", files[1].location(),
                    "give their FVF with --fvf; `vbproc inspect --guess` ranks likely ones"};
    }
    OpenPair meshes;
    meshes.at(first) = open_mesh(files.at(first), options, warnings);
    if (!raw_fvf) options.raw_layout = meshes.at(first)->info().layout;
    meshes.at(1 - first) = open_mesh(files.at(1 - first), options, warnings);
    return meshes;
}

std::optional<std::uint64_t> first_differing_byte(const InputFile& a, const InputFile& b) {
    constexpr std::size_t step = 256UZ << 10;
    for (std::uint64_t offset = 0; offset <= std::min(a.size(), b.size()); offset += step) {
        const std::string in_a = a.skipping(offset).head(step);
        const std::string in_b = b.skipping(offset).head(step);
        if (in_a != in_b) return offset + (std::ranges::mismatch(in_a, in_b).in1 - in_a.begin());
    }
    return std::nullopt;
}

JsonValue differing_vertex_json(const DifferingVertex& pair, std::size_t components) {
    return JsonValue::object({{"vertex", pair.vertex},
                              {"difference", pair.amount},
                              {"a", std::span{pair.a}.first(components)},
                              {"b", std::span{pair.b}.first(components)}});
}

JsonValue element_difference_json(const ElementDifference& difference) {
    constexpr std::array cause_names{"a-in-clip-space", "b-in-clip-space", "half-pixel",      "y-flipped",
                                     "v-flipped",       "z-negated",       "red-blue-swapped"};
    static_assert(cause_names.size() == static_cast<std::size_t>(DifferenceCause::Kind::red_blue_swapped) + 1);
    JsonValue first = JsonValue::array();
    for (const DifferingVertex& pair : difference.first) first.push(differing_vertex_json(pair, difference.components));
    JsonValue causes = JsonValue::array();
    for (const DifferenceCause& cause : difference.causes) {
        causes.push(JsonValue::object(
            {{"cause", cause_names.at(std::to_underlying(cause.kind))}, {"vertex_count", cause.vertex_count}}));
    }
    return JsonValue::object({{"element", element_name(difference.element)},
                              {"vertex_count", difference.vertex_count},
                              {"worst", differing_vertex_json(difference.worst, difference.components)},
                              {"first", first},
                              {"causes", causes}});
}

/// Says what to do about a raw side whose size does not suit its layout. The reader's own help names options that
/// `diff` lacks, and cannot know how many vertices the other side has.
void advise_on_raw_side(const std::filesystem::path& path, const MeshStream& other, Findings& findings) {
    std::error_code unknown;
    const std::uintmax_t bytes = std::filesystem::file_size(path, unknown);
    const std::size_t count = other.vertex_count();
    for (Finding& finding : findings) {
        if (finding.rule != &rules::raw_leftover_bytes || finding.location.file != path.string()) continue;
        if (!unknown && count != 0 && bytes % (4 * count) == 0) {
            finding.notes = {fmt::format("its size is that of the other side's {} at {} bytes each",
                                         counted(count, "vertex", "vertices"), bytes / count)};
        }
        finding.help = "give its FVF with --fvf; `vbproc inspect --guess` ranks layouts by the file's bytes";
    }
}

/// Returns what was compared, in words.
std::string compare_as_meshes(const DumpPair& pair, const PairRules& rules, Report& report) {
    const auto [a, b] = open_pair(pair, rules.raw_fvf, report.findings);
    advise_on_raw_side(pair.a, *b, report.findings);
    advise_on_raw_side(pair.b, *a, report.findings);
    // Notes may have several lines, so a line end in a name must be escaped before it gets there.
    Comparison comparison =
        compare_meshes({*a, printable(pair.a.string())}, {*b, printable(pair.b.string())}, rules.tolerances);
    for (Finding& finding : comparison.findings) finding.location.file = pair.b.string();
    report.findings.append_range(std::views::as_rvalue(comparison.findings));
    JsonValue elements = JsonValue::array();
    for (const ElementDifference& difference : comparison.elements) elements.push(element_difference_json(difference));
    report.json.add("vertex_count", comparison.vertex_count).add("elements", std::move(elements));

    std::string compared = counted(comparison.vertex_count, "vertex", "vertices");
    if (a->index_count() != 0 && b->index_count() != 0) compared += " and " + counted(a->index_count() / 3, "triangle");
    return compared;
}

std::string compare_as_bytes(const DumpPair& pair, Report& report) {
    const InputFile a{pair.a};
    if (const std::optional<std::uint64_t> offset = first_differing_byte(a, InputFile{pair.b})) {
        report.findings.push_back({.rule = &rules::diff_bytes,
                                   .message = fmt::format("it differs from {} at byte {}", pair.a.string(), *offset),
                                   .location = {.file = pair.b.string()}});
    }
    return counted(a.size(), "byte");
}

}  // namespace

void report_pair(const DumpPair& pair, const PairRules& rules, Report& report) {
    if (!pair.has_a || !pair.has_b) {
        const auto [there, missing] = pair.has_a ? std::pair{pair.a, pair.b} : std::pair{pair.b, pair.a};
        report.findings.push_back({.rule = &rules::diff_missing_file,
                                   .message = fmt::format("it is on this side only: there is no {}", missing.string()),
                                   .location = {.file = there.string()}});
        report.json.add("equal", false);
        return;
    }
    const std::string compared =
        pair.as_bytes ? compare_as_bytes(pair, report) : compare_as_meshes(pair, rules, report);
    const bool equal = !has_errors(report.findings);
    report.json.add("equal", equal);
    report.text = fmt::format("{} and {} {}\n", printable(pair.a.string()), printable(pair.b.string()),
                              equal ? "agree in all " + compared : "differ");
}

}  // namespace vbproc
