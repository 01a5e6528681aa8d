#include <utility>

#include "capture/capture.h"
#include "capture/model/replay.h"
#include "capture/rules/checks.h"

namespace vbproc {
namespace capture {
namespace {

/// Hands each event of the model to the rules of its topic, and counts what the summary gives.
class Auditor final : public Observer {
public:
    void on_call(const Step& step) override {
        check_use_after_failed_reset(log_, step);
        if (step.method == Method::other) return;
        check_unlock_and_image_lock(log_, step);
        check_scene_and_recording(log_, step);
        check_targets_and_copies(log_, step);
        samplers_.check(log_, step);
        check_reset_and_release(log_, step);
        if (step.method == Method::present) end_frame(step.call.frame);
    }

    void on_destroyed_object(const CallRecord& call, const ObjectTable::Entry& object) override {
        report_destroyed_object(log_, call, object);
    }

    void on_create(const Step& step, Kind kind, const Description& resource) override {
        check_creation(log_, step, kind, resource);
        if (!DataBuffer::is(kind) || !step.call.succeeded() || resource.pool > Pool::scratch) return;
        CaptureSummary::Buffers& buffers = summary_.buffers.at(std::to_underlying(resource.pool));
        ++buffers.count;
        buffers.bytes += resource.length;
    }

    void on_lock(const Step& step, const DataBuffer& buffer, const Lock& lock) override {
        check_lock(log_, *step.device, buffer, lock);
        if (step.call.succeeded()) locked_in_frame_ += lock.range.size();
    }

    void on_locked_bytes(const Device& device, const DataBuffer& buffer, std::int64_t offset,
                         std::span<const std::byte> bytes) override {
        check_locked_bytes(log_, device, buffer, offset, bytes);
    }

    void on_present_while_locked(const Step& step, const DataBuffer& buffer) override {
        check_present_while_locked(log_, step, buffer);
    }

    void on_draw(const Step& step, const Draw& draw) override {
        check_vertex_format(log_, step, draw);
        check_inputs(log_, step, draw);
        if (draw.process) {
            check_process_destination(log_, step, draw);
            ++summary_.process_vertices_calls;
        } else {
            check_draw_surroundings(log_, step);
            ++summary_.draws.at(static_cast<std::size_t>(draw.work));
        }
    }

    CaptureAudit finish(const CaptureExtent& extent) {
        if (locked_in_frame_ > 0) end_frame(extent.frames);
        return {extent, std::move(summary_), log_.each(), log_.folded()};
    }

private:
    void end_frame(std::uint64_t frame) {
        const std::uint64_t bytes = std::exchange(locked_in_frame_, 0);
        summary_.locked_bytes += bytes;
        if (bytes > summary_.most_locked_bytes) {
            summary_.most_locked_bytes = bytes;
            summary_.most_locked_frame = frame;
        }
        if (frame < CaptureSummary::max_listed_frames) summary_.locked_bytes_by_frame.push_back(bytes);
    }

    FindingLog log_;
    SamplerChecks samplers_;
    CaptureSummary summary_;
    std::uint64_t locked_in_frame_ = 0;
};

}  // namespace
}  // namespace capture

CaptureAudit audit_capture(const InputFile& file, const CaptureProgress& progress) {
    capture::Auditor auditor;
    CaptureAudit audit = auditor.finish(capture::replay(file, auditor, progress));
    for (CappedFindings* list : {&audit.each, &audit.folded}) {
        for (Finding& finding : list->findings) finding.location = file.location();
    }
    return audit;
}

CaptureAudit audit_capture(const std::filesystem::path& path, const CaptureProgress& progress) {
    return audit_capture(InputFile{path}, progress);
}

}  // namespace vbproc
