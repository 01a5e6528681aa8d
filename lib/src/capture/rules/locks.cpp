#include "capture/rules/checks.h"
#include "core/rules/capture_locks.h"

namespace vbproc::capture {
namespace {

void check_lock_flags(FindingLog& log, const DataBuffer& buffer, const Lock& lock) {
    const bool discards = lock.has(lock_flag::discard);
    const bool appends = lock.has(lock_flag::no_overwrite);
    if ((discards || appends) && !buffer.has(usage::dynamic)) {
        log.add(rules::lock_flags_need_dynamic, lock.call, &buffer)
            .says("{} is for DYNAMIC buffers, and this {} one is static", discards ? "DISCARD" : "NOOVERWRITE",
                  to_string(buffer.pool));
    }
    if (discards && appends) {
        log.add(rules::lock_discard_nooverwrite, lock.call, &buffer).says("DISCARD does nothing beside NOOVERWRITE");
    }
    if (discards && !lock.writes()) log.add(rules::lock_discard_readonly, lock.call, &buffer);
    if (!lock.writes() && buffer.has(usage::write_only)) log.add(rules::lock_read_writeonly, lock.call, &buffer);
}

void check_lock_cost(FindingLog& log, const Device& device, const DataBuffer& buffer, const Lock& lock) {
    if (!lock.writes()) return;
    if (buffer.has(usage::dynamic)) {
        const Use* use = buffer.uses.latest(device.done_before);
        if (use && !lock.has(lock_flag::discard | lock_flag::no_overwrite)) {
            log.add(rules::dynamic_lock_stall, lock.call, &buffer)
                .says("this lock waits for the GPU to finish the draw at call {}", use->call);
        }
        return;
    }
    constexpr std::uint32_t tolerated_rewrites = 2;
    if (buffer.pool <= Pool::managed && buffer.drawn_since_lock && buffer.rewrites == tolerated_rewrites) {
        log.add(rules::static_relocked, lock.call, &buffer)
            .says("this static {} is rewritten after a draw for the third time", to_string(buffer.kind));
    }
}

/// The first and last of the bytes that `use` reads and that `bytes` would change, within one run.
Range overwritten(const Use& use, const Contents& contents, Range changed, std::int64_t offset,
                  std::span<const std::byte> bytes) {
    for (Range part; !(part = use.footprint.first_part(changed)).empty(); changed.begin = part.end) {
        const Range hit = contents.changes(part.begin, bytes.subspan(part.begin - offset, part.size()));
        if (!hit.empty()) return hit;
    }
    return {};
}

void check_image_lock(FindingLog& log, const Step& step) {
    const auto& image = step.self_as<Image>();
    constexpr std::uint32_t last_plain_format = 0xff;
    if (image.whole().kind == Kind::surface) {
        if (image.has(usage::render_target) && !image.lockable) {
            log.add(rules::lock_not_lockable, step.call, &image).says("this render target was not made lockable");
        }
    } else if (image.pool == Pool::default_pool && !image.has(usage::dynamic) && image.format <= last_plain_format) {
        log.add(rules::lock_not_lockable, step.call, &image)
            .says("a DEFAULT {} cannot be locked unless it is DYNAMIC", to_string(image.whole().kind));
    }
}

}  // namespace

void check_lock(FindingLog& log, const Device& device, const DataBuffer& buffer, const Lock& lock) {
    check_lock_flags(log, buffer, lock);
    if (lock.asked.end > buffer.bytes().end) {
        log.add(rules::lock_out_of_range, lock.call, &buffer)
            .says("{} bytes at offset {} pass the end of a buffer of {} bytes", lock.call.dword(2), lock.asked.begin,
                  buffer.length);
    }
    check_lock_cost(log, device, buffer, lock);
}

void check_locked_bytes(FindingLog& log, const Device& device, const DataBuffer& buffer, std::int64_t offset,
                        std::span<const std::byte> bytes) {
    const Lock& lock = buffer.lock;
    const bool races = lock.has(lock_flag::no_overwrite) && buffer.uses.latest(device.done_before) != nullptr;
    if (lock.writes() && !races) return;
    const Range changed = buffer.contents.changes(offset, bytes);
    if (changed.empty()) return;
    if (!lock.writes()) {
        log.add(rules::lock_readonly_written, lock.call, &buffer)
            .says("bytes {} to {} change under this READONLY lock", changed.begin, changed.end - 1);
    }
    if (!races) return;

    Range hit;
    const Use* use = buffer.uses.find(changed, device.done_before, [&](const Use& each) {
        // A draw made while the buffer is locked is meant to see the new bytes.
        if (each.call > lock.call.number) return false;
        hit = overwritten(each, buffer.contents, changed, offset, bytes);
        return !hit.empty();
    });
    if (!use) return;
    log.add(rules::nooverwrite_in_use, lock.call, &buffer)
        .says("this NOOVERWRITE lock changes bytes {} to {}, which the draw at call {} may still be reading", hit.begin,
              hit.end - 1, use->call);
}

void check_present_while_locked(FindingLog& log, const Step& step, const DataBuffer& buffer) {
    if (step.device->present_count != buffer.locked_at_present + 1) return;
    log.add(rules::lock_across_frames, step.call, &buffer)
        .says("the {} that call {} locked is still locked at a second Present", to_string(buffer.kind),
              buffer.locked_at_call);
}

void check_unlock_and_image_lock(FindingLog& log, const Step& step) {
    if (!step.self->described) return;
    if (step.method == Method::lock_image) check_image_lock(log, step);
    if ((step.method == Method::unlock_buffer && step.self_as<DataBuffer>().open_locks == 0) ||
        (step.method == Method::unlock_image && step.addressed_image().open_locks == 0)) {
        log.add(rules::unlock_without_lock, step.call, step.self.get())
            .says("this {} is not locked", to_string(step.self->kind));
    }
}

}  // namespace vbproc::capture
