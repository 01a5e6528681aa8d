#include "jobs/batch/asset_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>
#include <string>
#include <vector>

#include "core/words.h"
#include "jobs/detail_rows.h"

namespace vbproc {
namespace {

std::string source_words(const VertexLayout& layout) {
    if (const auto fvf = layout.fvf()) return code_and_flags(*fvf);
    const auto names = layout.elements | std::views::transform(element_name) | std::ranges::to<std::vector>();
    return "a declaration of " + listed(names);
}

std::string call_rows(const CallVerdict& verdict) {
    const auto sized = [](Fvf fvf) { return fmt::format("{}, {} bytes a vertex", code_and_flags(fvf), fvf.stride()); };
    std::string text = detail_row("source", source_words(verdict.source));
    if (verdict.dest != verdict.plan.required) text += detail_row("required", sized(verdict.plan.required));
    text += detail_row("destination", sized(verdict.dest) + (verdict.dest_is_given ? "" : " (derived)"));
    if (const std::string stages = stage_words(verdict.plan.texcoord_index); !stages.empty()) {
        text += detail_row("texcoords", stages);
    }
    if (verdict.material) text += detail_row("material", fmt::format("from {}", to_string(*verdict.material)));
    return text;
}

std::string details(const AssetTask& task, const AssetOutcome& outcome, const CallVerdict& verdict) {
    std::string text = call_rows(verdict);
    if (outcome.fitted && !verdict.plan.pretransformed) {
        text += camera_rows(outcome.fitted->view, outcome.fitted->projection);
    }
    if (const std::optional<WrittenDump>& dump = outcome.dump; dump && task.target->indices) {
        text += indices_row(task.target->indices->path, dump->index_count, dump->index_bits);
        text += subset_rows(dump->subsets);
    }
    if (!task.target && !verdict.dest_is_given) {
        text += "\nwhy each element is required:\n";
        text += requirements_table(requirements(verdict.plan, verdict.source, task.group().state));
    }
    return text;
}

std::string call_in_brief(const CallVerdict& verdict) {
    std::string text = ", " + code_and_flags(verdict.dest);
    if (verdict.plan.remapped) text += fmt::format(" ({})", stage_words(verdict.plan.texcoord_index));
    if (verdict.material) text += fmt::format(", material from {}", to_string(*verdict.material));
    return text;
}

std::string headline(const AssetTask& task, const AssetOutcome& outcome, const CallVerdict& verdict) {
    if (!task.target) return verdict.dest_is_given ? ": the destination is compatible" : ": the destination is derived";
    if (!outcome.dump) return ": not written, since --strict makes warnings errors";
    const WrittenDump& dump = *outcome.dump;
    const PlannedOutput& file = task.target->dump;
    return fmt::format(" -> {}{}: {}, {}", file.is_stdout ? "stdout" : printable(file.path.string()),
                       dump.changed ? "" : " (unchanged)", counted(dump.vertex_count, "vertex", "vertices"),
                       counted(dump.index_count / 3, "triangle"));
}

std::string drawing_lines(const CallVerdict& verdict, const RenderState& state) {
    std::string text;
    for (const std::string& note : drawing_notes(verdict.plan, state)) text += "note: " + note + '\n';
    return text;
}

std::string old_dump_line(const AssetTask& task) {
    if (!task.target || task.target->dump.is_direct()) return {};
    const PlannedOutput& dump = task.target->dump;
    if (dump.status.type != platform::FileStatus::Type::regular) return {};
    return fmt::format("note: {} is left as it was\n", printable(dump.path.string()));
}

}  // namespace

void AssetNarrator::describe(const AssetTask& task, const AssetOutcome& outcome, Report& report) {
    const std::string name = printable(report.subject);
    const bool in_detail = task.is_alone || verbosity_ == Verbosity::verbose;
    const bool went_well = exit_status_of(report) == ExitStatus::fine;
    if (report.failure || !outcome.verdict) {
        if (!task.is_alone) report.text = name + ": failed\n";
    } else if (const CallVerdict& verdict = *outcome.verdict; !verdict.compatible) {
        report.text = name + ": this destination cannot hold what ProcessVertices writes\n";
        if (mismatches_shown_.emplace(verdict.dest.code(), verdict.plan.required.code()).second || in_detail) {
            report.text += '\n' + compare_layouts(verdict.dest, verdict.plan);
            report.closing =
                "help: " + destination_help(verdict.plan) + '\n' + drawing_lines(verdict, task.group().state);
        } else {
            report.text.insert(report.text.size() - 1, "; it needs " + code_and_flags(verdict.plan.required));
        }
    } else if ((task.target || !task.is_alone) && went_well && verbosity_ == Verbosity::quiet) {
        if (!report.findings.empty()) report.text = name + ":\n";
    } else if (in_detail) {
        report.text = name + headline(task, outcome, verdict) + '\n' + details(task, outcome, verdict);
        report.closing = drawing_lines(verdict, task.group().state);
        if (outcome.dump) report.closing += misnamed_dump_note(task.target->dump.path, task.target->format);
    } else {
        report.text = name + headline(task, outcome, verdict) + call_in_brief(verdict) + '\n';
    }
    if (!went_well && in_detail) report.closing += old_dump_line(task);
}

}  // namespace vbproc
