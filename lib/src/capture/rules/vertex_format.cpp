// Whether the vertex format, the streams and the destination of ProcessVertices agree.
#include <utility>

#include "capture/model/snapshot.h"
#include "capture/rules/checks.h"
#include "core/rules/capture_draws.h"
#include "vbproc/plan.h"

namespace vbproc::capture {
namespace {

void check_stride(FindingLog& log, const Step& step, const Draw& draw, const StreamInput& stream) {
    const std::int64_t needed = stream.format->bytes.end;
    const std::uint32_t number = stream.format->number;
    const std::optional<Fvf>& fvf = draw.format->fvf;
    const std::uint64_t variant = std::uint64_t{stream.stride} << 32 | needed;
    if (std::cmp_less(stream.stride, needed) && (stream.stride != 0 || stream.user_memory)) {
        log.add(rules::stride_too_small, step.call, stream.buffer, variant)
            .says("the stride of stream {} is {}, but {} reads {} bytes of each vertex", number, stream.stride,
                  fvf ? to_string(*fvf) : "the declaration", needed);
    } else if (fvf && std::cmp_greater(stream.stride, needed)) {
        log.add(rules::stride_not_fvf_size, step.call, stream.buffer, variant)
            .says("the stride is {}, but a vertex of {} has {} bytes", stream.stride, to_string(*fvf), needed);
    }
}

void check_buffer_fvf(FindingLog& log, const Step& step, Fvf set, const DataBuffer& buffer) {
    if (buffer.fvf.code() == 0 || buffer.fvf == set) return;
    log.add(rules::fvf_mismatch, step.call, &buffer, set.code())
        .says("the device's FVF is {} ({:#x}), but the buffer's is {} ({:#x})", to_string(set), set.code(),
              to_string(buffer.fvf), buffer.fvf.code());
}

/// The errors of `vbproc check`, for the state that the device has now.
void check_destination_fvf(FindingLog& log, const Step& step, const Draw& draw) {
    const VertexLayout source = layout_of(draw);
    const RenderState state = snapshot_of(*step.device, draw).state;
    const OutputPlan plan = plan_output(source, state);
    for (Finding& fault : check_destination(draw.dest->fvf, plan, source, state)) {
        if (fault.severity != Severity::error) continue;
        Finding* finding = log.add(*fault.rule, step.call, draw.dest.get(), plan.required.code()).finding();
        if (!finding) continue;
        finding->message = std::move(fault.message);
        finding->label = std::move(fault.label);
        finding->notes.append_range(fault.notes);
        finding->help = fmt::format("Create the destination with {:#x}, {} bytes a vertex: {}", plan.required.code(),
                                    plan.required.stride(), to_c_expression(plan.required));
    }
}

}  // namespace

void check_vertex_format(FindingLog& log, const Step& step, const Draw& draw) {
    if (!draw.format) {
        log.add(rules::draw_no_format, step.call).says("neither an FVF nor a vertex declaration is set");
        return;
    }
    for (const StreamInput& stream : draw.streams) {
        if (stream.bound()) {
            check_stride(log, step, draw, stream);
        } else if (draw.work != VertexWork::shader) {
            log.add(rules::draw_no_stream, step.call, nullptr, stream.format->number)
                .says("the {} reads stream {}, which has no buffer", draw.format->fvf ? "FVF" : "declaration",
                      stream.format->number);
        }
        if (draw.format->fvf && stream.buffer) check_buffer_fvf(log, step, *draw.format->fvf, *stream.buffer);
    }
}

void check_process_destination(FindingLog& log, const Step& step, const Draw& draw) {
    if (!draw.dest) {
        log.add(rules::process_dest_not_fvf, step.call).says("the destination is NULL");
        return;
    }
    const DataBuffer& dest = *draw.dest;
    if (!dest.described) return;
    check_do_not_clip(log, step, dest);
    if (!dest.bytes().contains(draw.dest_bytes)) {
        log.add(rules::process_out_of_range, step.call, &dest)
            .says("{} vertices from {} end at byte {}, but the destination has {} bytes", draw.vertices.size(),
                  step.call.dword(2), draw.dest_bytes.end, dest.length);
    }
    if (dest.fvf.code() == 0) {
        if (draw.dest_format) return;
        log.add(rules::process_dest_not_fvf, step.call, &dest)
            .says("the destination has FVF 0, and no declaration is given");
    } else if (draw.work != VertexWork::shader && draw.format && draw.format->described) {
        check_destination_fvf(log, step, draw);
    }
}

}  // namespace vbproc::capture
