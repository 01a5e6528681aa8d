#include "vbproc/commands/diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <new>
#include <system_error>
#include <utility>
#include <vector>

#include "core/words.h"
#include "jobs/diff/pair_report.h"
#include "jobs/job.h"
#include "system/parallel.h"

namespace vbproc {
namespace {

void require_tolerance(double value, const char* option) {
    if (value >= 0) return;
    throw Error{fmt::format("a tolerance is a number from 0 up, not {}", value), {.file = option}};
}

bool is_folder_to_diff(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

Report blank_report(const DumpPair& pair) {
    Report report{.subject = (pair.has_b ? pair.b : pair.a).string()};
    report.json.add("a", pair.has_a ? JsonValue(pair.a.string()) : JsonValue())
        .add("b", pair.has_b ? JsonValue(pair.b.string()) : JsonValue());
    return report;
}

/// One of many, so what goes wrong is in the report, and a pair that agrees has a line only if asked for.
Report report_among_many(const DumpPair& pair, const PairRules& rules, Verbosity verbosity) {
    Report report = blank_report(pair);
    try {
        report_pair(pair, rules, report);
    } catch (const Error& error) {
        report.failure = error;
    } catch (const std::bad_alloc&) {
        report.failure = Error{"there is not enough memory to compare this dump", {.file = report.subject}};
    }
    if (report.findings.empty() && verbosity != Verbosity::verbose) report.text.clear();
    return report;
}

ExitStatus diff_folders(const DiffOptions& options, const PairRules& rules, Job& job, Report whole) {
    const std::vector<DumpPair> pairs = pair_dumps(options.a, options.b);
    if (pairs.empty())
        throw Error{fmt::format("there is no dump in {} or in {}", options.a.string(), options.b.string())};
    for (const DumpPair& pair : pairs) {
        job.guard().add_input(pair.a);
        job.guard().add_input(pair.b);
    }
    const std::unique_ptr<Reporter> reporter = job.open_report(JsonLayout::flat);
    const Verbosity verbosity = job.console().verbosity();
    std::size_t differing = 0;
    std::size_t failed = 0;
    parallel_in_order<Report>(
        pairs.size(), [&](std::size_t i, Report& part) { part = report_among_many(pairs[i], rules, verbosity); },
        [&](std::size_t i, Report& part) {
            failed += part.failure ? 1 : 0;
            differing += has_errors(part.findings) ? 1 : 0;
            job.settle(part);
            reporter->add(part);
            job.console().progress(i + 1, pairs.size(), "files");
        });

    const std::size_t agreeing = pairs.size() - differing - failed;
    whole.json.add("equal", agreeing == pairs.size());
    if (agreeing != pairs.size() || verbosity != Verbosity::quiet) {
        whole.closing = fmt::format("{} and {}: {} of {} agree{}\n", printable(options.a.string()),
                                    printable(options.b.string()), agreeing, counted(pairs.size(), "file"),
                                    failed == 0 ? "" : fmt::format("; {} could not be read", failed));
    }
    job.settle(whole);
    return reporter->finish(whole);
}

}  // namespace

ExitStatus run_diff(const DiffOptions& options, Console& console) {
    require_tolerance(options.tolerances.absolute.value_or(0), "--abs-tol");
    require_tolerance(options.tolerances.screen.value_or(0), "--screen-tol");
    require_tolerance(options.tolerances.relative, "--rel-tol");
    Job job("diff", options.report, console);
    const DumpPair sides{options.a, options.b};
    Report report = blank_report(sides);
    PairRules rules{.tolerances = options.tolerances};
    if (const auto& fvf = options.fvf) {
        rules.raw_fvf = parse_fvf(*fvf, FvfUse::source, option_location("--fvf", *fvf), report.findings);
    }

    if (is_folder_to_diff(options.a) && is_folder_to_diff(options.b)) {
        return diff_folders(options, rules, job, std::move(report));
    }
    if (is_folder_to_diff(options.a) || is_folder_to_diff(options.b)) {
        const auto [folder, other] =
            is_folder_to_diff(options.a) ? std::pair{options.a, options.b} : std::pair{options.b, options.a};
        throw Error{fmt::format("there is no folder of this name to compare with the folder {}", folder.string()),
                    {.file = other.string()},
                    "give two dumps, or two folders"};
    }
    job.guard().add_input(options.a);
    job.guard().add_input(options.b);
    job.plan_report();
    report_pair(sides, rules, report);
    if (report.findings.empty() && console.verbosity() == Verbosity::quiet) report.text.clear();
    return job.deliver(std::move(report));
}

}  // namespace vbproc
