// The buffers that a Draw or ProcessVertices reads: their ranges, contents, locks and usages.
#include "capture/rules/checks.h"
#include "core/rules/capture_draws.h"

namespace vbproc::capture {
namespace {

void check_range(FindingLog& log, const Step& step, const Draw& draw, const DataBuffer& buffer,
                 const Footprint& footprint) {
    const Range read = footprint.extent();
    if (buffer.bytes().contains(read)) return;
    const bool indices = &footprint == &draw.indices.footprint;
    const std::int64_t base = indices ? 0 : draw.base_vertex;
    log.add(draw.process ? rules::process_out_of_range : rules::draw_out_of_range, step.call, &buffer)
        .says("{} {} to {} lie at bytes {} to {}, but the {} has {} bytes", indices ? "indices" : "vertices",
              base + footprint.items.extent.begin, base + footprint.items.extent.end - 1, read.begin, read.end - 1,
              to_string(buffer.kind), buffer.length);
}

void check_contents(FindingLog& log, const Step& step, const DataBuffer& buffer, const Footprint& footprint) {
    const RangeSet& defined = buffer.contents.defined();
    // What the program has written through a lock that is still open shows only at its Unlock.
    const bool being_written = buffer.open_locks > 0 && buffer.lock.writes() && !buffer.lock.range.empty();
    const Range unseen = being_written ? buffer.lock.range : Range{};
    Range missing = footprint.first_outside(defined, {unseen.end, buffer.length});
    if (missing.empty()) missing = footprint.first_outside(defined, {0, unseen.begin});
    if (missing.empty()) return;

    Wording wording = log.add(rules::draw_undefined_data, step.call, &buffer);
    if (buffer.discarded_at) {
        wording.says("bytes {} to {} of the {} have not been written since the DISCARD at call {}", missing.begin,
                     missing.end - 1, to_string(buffer.kind), *buffer.discarded_at);
    } else {
        wording.says("bytes {} to {} of the {} have never been written", missing.begin, missing.end - 1,
                     to_string(buffer.kind));
    }
}

void check_usage(FindingLog& log, const Step& step, const Draw& draw, const DataBuffer& buffer) {
    if (!draw.process && draw.corners == 0) return;
    const Device& device = *step.device;
    if (device.has(processing::mixed) && (draw.process || device.software_switch) &&
        !buffer.has(usage::software_processing)) {
        log.add(rules::software_usage_missing, step.call, &buffer)
            .says("this call runs in software, but its {} lacks SOFTWAREPROCESSING", to_string(buffer.kind));
    }
    if (draw.process) return;
    check_do_not_clip(log, step, buffer);
    if (buffer.open_locks > 0) {
        log.add(rules::draw_while_locked, step.call, &buffer)
            .says("this draw reads the {} that call {} locked", to_string(buffer.kind), buffer.locked_at_call);
    }
}

void check_indices(FindingLog& log, const Step& step, const Draw& draw) {
    if (!draw.indices.bound()) {
        log.add(rules::draw_no_indices, step.call).says("no index buffer is set");
    } else if (!draw.vertices.contains(draw.named.extent)) {
        log.add(rules::index_out_of_range, step.call, draw.indices.buffer)
            .says("the indices run from {} to {}, but the call declares {} vertices from {}", draw.named.extent.begin,
                  draw.named.extent.end - 1, draw.vertices.size(), draw.vertices.begin);
    }
}

}  // namespace

void check_do_not_clip(FindingLog& log, const Step& step, const DataBuffer& buffer) {
    if (buffer.has(usage::do_not_clip) && buffer.fvf.position() == Fvf::xyzrhw &&
        step.device->is_on(render_state::clipping)) {
        log.add(rules::donotclip_with_clipping, step.call, &buffer);
    }
}

void check_inputs(FindingLog& log, const Step& step, const Draw& draw) {
    if (draw.indexed) check_indices(log, step, draw);
    draw.for_each_input([&](const Input& input) {
        const DataBuffer* buffer = input.described_buffer();
        if (!buffer) return;
        check_range(log, step, draw, *buffer, input.footprint);
        check_contents(log, step, *buffer, input.footprint);
        check_usage(log, step, draw, *buffer);
    });
}

}  // namespace vbproc::capture
