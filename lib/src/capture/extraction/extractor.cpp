#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "capture/capture.h"
#include "capture/extraction/call_mesh.h"
#include "capture/model/replay.h"
#include "capture/model/snapshot.h"
#include "core/words.h"
#include "vbproc/pipeline.h"

namespace vbproc {
namespace capture {
namespace {

constexpr const char* list_help = "`vbproc audit --list` shows the calls that can be extracted";

ExtractableCall describe(const Call& call, const Draw& draw) {
    return {.call = call.number,
            .frame = call.frame,
            .method = ascii_name(call.signature->method_name()),
            .vertex_count = static_cast<std::uint64_t>(mesh_vertices(draw).size()),
            .fvf = layout_of(draw).fvf()};
}

/// Empty unless the destination has a format that a dump can have, and room for all of the call's vertices.
Range dump_range(const Draw& draw) {
    if (!draw.dest || fvf_problem(draw.dest->fvf) || draw.dest->fvf.position() != Fvf::xyzrhw) return {};
    const bool whole =
        mesh_vertices(draw).size() == draw.vertices.size() && draw.dest->bytes().contains(draw.dest_bytes);
    return whole ? draw.dest_bytes : Range{};
}

Mesh dump_of(const Contents& contents, Range range, Fvf fvf) {
    Mesh dump{.info = {.layout = VertexLayout{fvf}}};
    dump.vertices.resize(range.size());
    contents.read(range.begin, dump.vertices);
    return dump;
}

class Lister final : public Observer {
public:
    explicit Lister(const std::function<void(const ExtractableCall&)>& found) : found_(found) {}

    void on_draw(const Step& step, const Draw& draw) override {
        if (draw.work != VertexWork::shader && why_no_mesh(draw).empty()) found_(describe(step.call, draw));
    }

private:
    const std::function<void(const ExtractableCall&)>& found_;
};

/// Follows the range that a ProcessVertices wrote, until the program has read all of it or something else writes it.
/// Only a READONLY lock shows what the runtime left there: any other may hold the program's own changes.
class ReadBack {
public:
    ReadBack(const std::shared_ptr<DataBuffer>& buffer, Range range) : buffer_(buffer), range_(range) {}

    void on_write(const Device& device, const DataBuffer& buffer, Range range, std::uint32_t flags) {
        if (is_watched(buffer) && (device.discards(buffer, flags) || range.overlaps(range_))) buffer_.reset();
    }
    void on_read(const DataBuffer& buffer, std::int64_t offset, std::span<const std::byte> bytes) {
        if (is_watched(buffer)) seen_.write(offset, bytes);
    }

    [[nodiscard]] bool complete() const { return seen_.known().contains(range_); }
    [[nodiscard]] bool settled() const { return complete() || buffer_.expired(); }
    [[nodiscard]] Mesh dump(Fvf fvf) const { return dump_of(seen_, range_, fvf); }

private:
    [[nodiscard]] bool is_watched(const DataBuffer& buffer) const { return buffer_.lock().get() == &buffer; }

    std::weak_ptr<DataBuffer> buffer_;
    Range range_;
    Contents seen_;
};

class Extractor final : public Observer {
public:
    Extractor(std::uint64_t wanted, Location file) : wanted_(wanted), file_(std::move(file)) {}

    void on_draw(const Step& step, const Draw& draw) override {
        if (step.call.number == wanted_) return take(step, draw);
        if (!draw.dest || !step.call.succeeded()) return;
        if (read_back_) read_back_->on_write(*step.device, *draw.dest, draw.dest_bytes, draw.flags);
        if (!result_) compute_destination(step, draw);
    }
    void on_lock(const Step& step, const DataBuffer& buffer, const Lock& lock) override {
        if (read_back_ && lock.writes() && step.call.succeeded())
            read_back_->on_write(*step.device, buffer, lock.range, lock.flags);
    }
    void on_locked_bytes(const Device&, const DataBuffer& buffer, std::int64_t offset,
                         std::span<const std::byte> bytes) override {
        if (read_back_ && !buffer.lock.writes()) read_back_->on_read(buffer, offset, bytes);
    }
    void after_call(const Call& call) override {
        if (call.number != wanted_ || result_) return;
        other_call_ = refusal(call, "is not a Draw or ProcessVertices of a Direct3D 9 device");
    }
    [[nodiscard]] bool wants_user_vertices(std::uint64_t call) const override { return call == wanted_; }
    [[nodiscard]] bool satisfied() const override {
        return other_call_ || (result_ && (!read_back_ || read_back_->settled()));
    }

    ExtractedCall finish(const CaptureExtent& extent) {
        if (other_call_) throw Error{*other_call_};
        if (!result_) {
            const std::string cause = extent.damage ? " before its damage: " + *extent.damage : "";
            throw Error{fmt::format("there is no call {}: the capture has {}{}", wanted_, counted(extent.calls, "call"),
                                    extent.cut ? " and is cut off" : cause),
                        file_, list_help};
        }
        if (read_back_ && read_back_->complete()) {
            result_->expected = read_back_->dump(result_->state.call.dest_fvf.value_or(Fvf{}));
        }
        result_->extent = extent;
        return std::move(*result_);
    }

private:
    [[nodiscard]] Error refusal(const Call& call, std::string_view reason) const {
        return Error{fmt::format("call {}, {}, {}", call.number, ascii_name(call.signature->name), reason), file_,
                     list_help};
    }

    void take(const Step& step, const Draw& draw) {
        if (const std::string reason = why_no_mesh(draw); !reason.empty()) throw refusal(step.call, reason);
        ExtractedCall& result = result_.emplace();
        result.source = describe(step.call, draw);
        result.mesh = mesh_of(draw, result.notes);
        Snapshot snapshot = snapshot_of(*step.device, draw);
        result.state = std::move(snapshot.state);
        result.state_comments = std::move(snapshot.comments);
        if (draw.process && !result.state.call.dest_fvf) {
            result.notes.emplace_back("the call's destination has no FVF, so `process` will derive one");
        }

        const Range range = dump_range(draw);
        if (range.empty()) return;
        const bool discarded = step.device->discards(*draw.dest, draw.flags);
        if (!discarded && draw.dest->contents.known().contains(range)) {
            result.dest = dump_of(draw.dest->contents, range, draw.dest->fvf);
        }
        if (step.call.succeeded()) read_back_.emplace(draw.dest, range);
    }

    /// Stands in for the runtime, in case the wanted call draws vertices that the program never reads back.
    static void compute_destination(const Step& step, const Draw& draw) {
        const Range range = why_no_mesh(draw).empty() ? dump_range(draw) : Range{};
        const auto is_written = [](const StreamInput& stream) {
            return stream.buffer == nullptr || stream.buffer->contents.defined().contains(stream.footprint.extent());
        };
        // A capture may claim any size, so the work is tied to bytes that it holds.
        constexpr std::int64_t most_computed_bytes = 16 << 20;
        if (range.empty() || range.size() > most_computed_bytes || !std::ranges::all_of(draw.streams, is_written))
            return;
        const RenderState state = snapshot_of(*step.device, draw).state;
        const VertexLayout source = layout_of(draw);
        if (has_errors(check_destination(draw.dest->fvf, plan_output(source, state), source, state))) return;
        std::vector<std::string> unused_notes;
        Mesh dump = dump_of(draw.dest->contents, range, draw.dest->fvf);
        Pipeline{source, state}.run(mesh_of(draw, unused_notes).vertices, dump.vertices);
        draw.dest->contents.suggest(range.begin, dump.vertices);
    }

    std::uint64_t wanted_;
    Location file_;
    std::optional<ExtractedCall> result_;
    std::optional<Error> other_call_;  ///< Thrown late, so that a capture of another API is named as one.
    std::optional<ReadBack> read_back_;
};

}  // namespace
}  // namespace capture

CaptureExtent list_extractable_calls(const InputFile& file, const std::function<void(const ExtractableCall&)>& found,
                                     const CaptureProgress& progress) {
    capture::Lister lister(found);
    return capture::replay(file, lister, progress);
}

CaptureExtent list_extractable_calls(const std::filesystem::path& path,
                                     const std::function<void(const ExtractableCall&)>& found,
                                     const CaptureProgress& progress) {
    return list_extractable_calls(InputFile{path}, found, progress);
}

ExtractedCall extract_call(const InputFile& file, std::uint64_t call, const CaptureProgress& progress) {
    capture::Extractor extractor(call, file.location());
    return extractor.finish(capture::replay(file, extractor, progress));
}

ExtractedCall extract_call(const std::filesystem::path& path, std::uint64_t call, const CaptureProgress& progress) {
    return extract_call(InputFile{path}, call, progress);
}

}  // namespace vbproc
