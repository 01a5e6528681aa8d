#include "jobs/batch/asset_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <new>
#include <ranges>

#include "core/rules/lighting.h"
#include "diagnose/black_watch.h"
#include "io/dump/chunks.h"
#include "vbproc/diagnose.h"
#include "vbproc/pipeline.h"

namespace vbproc {
namespace {

/// Passes a dump's bytes on, and shows how far the pipeline has come.
class ProgressSink final : public Sink {
public:
    ProgressSink(Sink& out, const ProcessedStream& stream, Console& console)
        : out_(out), stream_(stream), console_(console) {}

    void write(std::span<const std::byte> bytes) override {
        out_.write(bytes);
        console_.progress(stream_.totals().vertex_count, stream_.vertex_count(), "vertices");
    }

private:
    Sink& out_;
    const ProcessedStream& stream_;
    Console& console_;
};

bool is_about_lighting(const Finding& finding) {
    return std::ranges::contains(rules::lighting_group, finding.rule);
}

class AssetRun {
public:
    AssetRun(const AssetTask& task, Job& job, AssetOutcome& outcome) : task_(task), job_(job), outcome_(outcome) {}

    void run() {
        open_source();
        if (task_.options.state.fit && mesh_->vertex_count() != 0) {
            fit_camera(*mesh_, fitted_state_.emplace(task_.group().state));
            outcome_.fitted = {state().view, state().projection};
        }
        earlier_ = Job::open_earlier(task_.options.call, mesh_->info().layout, state(), outcome_.findings);
        outcome_.verdict = judge_call(*mesh_, state(), earlier_.get(), outcome_.findings);
        may_be_black_unawares_ = outcome_.verdict->plan.diffuse == ColorOrigin::lit &&
                                 std::ranges::none_of(outcome_.findings, is_about_lighting);
        if (task_.target) {
            if (job_.accepts(outcome_.findings)) write(*task_.target);
        } else if (outcome_.verdict->compatible && mesh_->vertex_count() != 0 && has_range()) {
            static_cast<void>(open_call());  // It refuses a bad range, as it would for `process`.
        }
    }

private:
    [[nodiscard]] const RenderState& state() const { return fitted_state_ ? *fitted_state_ : task_.group().state; }

    [[nodiscard]] bool has_range() const {
        const CallSettings& call = state().call;
        return call.src_start != 0 || call.count || call.dest_index != 0;
    }

    [[nodiscard]] std::unique_ptr<ProcessedStream> open_call() const {
        return open_processed(*mesh_, state(), earlier_.get());
    }

    void open_source() {
        ReadOptions options = task_.work.read_options;
        const Preparation& preparation = task_.options.source.preparation;
        if (task_.asset.input.empty()) {
            mesh_ = prepare(stream_of(Mesh{.info = {.layout = options.raw_layout.value()}}), preparation);
            return;
        }
        options.on_side_file = [this](const std::filesystem::path& file) {
            job_.guard().add_input(file);
            outcome_.side_files.push_back(file);
        };
        log("reading", task_.asset.input);
        mesh_ = open_prepared(task_.asset.input, options, preparation, outcome_.findings);
    }

    void write(const DumpTarget& target) {
        // A pipe cannot take its bytes back, so under --strict the verdict on clipping must come first.
        const bool judge_first = task_.options.report.strict && state().clipping && target.dump.is_direct();
        if (judge_first) {
            const std::unique_ptr<ProcessedStream> trial = open_call();
            for_each_vertex_chunk(*trial, [](const VertexChunk&) {});
            if (!accepts_clipping(*trial)) return;
        }
        const std::unique_ptr<ProcessedStream> processed = open_call();
        log("writing", target.dump.path);
        if (target.makes_folders && task_.asset.name.contains('/')) {
            make_folder(target.dump.path.parent_path());
        }
        Output dump(target.dump, job_.guard(), job_.console());
        ProgressSink with_progress(dump, *processed, job_.console());
        Sink& out = task_.is_alone ? static_cast<Sink&>(with_progress) : dump;
        if (may_be_black_unawares_) {
            const BlackWatch watched(*processed);
            write_mesh(watched, target.format, out);
            if (processed->totals().vertex_count != 0) add(watched.findings());
        } else {
            write_mesh(*processed, target.format, out);
        }
        if (judge_first || accepts_clipping(*processed)) outcome_.dump = commit(dump, *processed, target);
    }

    void add(Findings findings) { outcome_.findings.append_range(std::views::as_rvalue(findings)); }

    bool accepts_clipping(const ProcessedStream& processed) {
        add(diagnose_clipping(processed.totals(), processed.pipeline().plan(), state()));
        return job_.accepts(outcome_.findings);
    }

    WrittenDump commit(Output& dump, const ProcessedStream& processed, const DumpTarget& target) {
        WrittenDump written{.vertex_count = processed.vertex_count(), .index_count = processed.index_count()};
        if (processed.has_clip_codes()) written.clip = processed.clip_status();
        if (target.indices) {
            dump.finish();
            Output indices(*target.indices, job_.guard(), job_.console());
            written.index_bits = write_indices(processed, task_.options.source.index_size, indices);
            written.subsets = processed.info().subsets;
            written.changed = indices.commit();
        }
        earlier_.reset();  // The dump may replace that file, which Windows refuses while it is open.
        written.changed = dump.commit() || written.changed;
        return written;
    }

    void log(std::string_view action, const std::filesystem::path& file) const {
        Console& console = job_.console();
        if (console.verbosity() == Verbosity::verbose) console.log(fmt::format("{} {}", action, file.string()));
    }

    const AssetTask& task_;
    Job& job_;
    AssetOutcome& outcome_;
    std::unique_ptr<MeshStream> mesh_;
    std::unique_ptr<MeshStream> earlier_;
    std::optional<RenderState> fitted_state_;
    /// It is lit, and no finding about the state has said that the light is wrong.
    bool may_be_black_unawares_ = false;
};

}  // namespace

AssetOutcome run_asset(const AssetTask& task, Job& job) {
    AssetOutcome outcome{.findings = task.group().warnings, .failure = task.group().failure};
    const auto here = [&] { return Location{.file = task.asset.input.string()}; };
    try {
        if (!outcome.failure) AssetRun{task, job, outcome}.run();
    } catch (const Error& error) {
        outcome.failure = error.location().file.empty() ? Error{error.message(), here(), error.help()} : error;
    } catch (const std::bad_alloc&) {
        outcome.failure = Error{"there is not enough memory for this mesh", here()};
    } catch (const std::exception& error) {
        outcome.failure = Error{error.what(), here()};
    }
    static_cast<void>(job.accepts(outcome.findings));
    return outcome;
}

}  // namespace vbproc
