// Locks, and the fake memcpy calls by which a capture shows what locked memory held at the Unlock.
#include <array>
#include <iterator>
#include <limits>

#include "capture/model/world.h"

namespace vbproc::capture {
namespace {

std::pair<std::uint64_t, std::uint64_t> key_of(const Lock& lock) {
    return {lock.call.output(), lock.call.number};
}

/// The capture will never show what the program has written through the latest lock, unless it has already.
void give_up_on_recording(DataBuffer& buffer) {
    if (buffer.lock.writes() && !buffer.lock.recorded) buffer.contents.write_unrecorded(buffer.lock.range);
}

void lock_buffer(World& world, const Step& step) {
    const Call& call = step.call;
    auto& buffer = step.self_as<DataBuffer>();
    if (!buffer.described) return;
    const std::int64_t offset = call.dword(1);
    const Range asked{offset, call.dword(2) == 0 ? std::max(offset, buffer.bytes().end) : offset + call.dword(2)};
    const Lock lock{.call = call, .flags = call.dword(4), .asked = asked, .range = asked.within(buffer.bytes())};
    world.observer.on_lock(step, buffer, lock);
    if (!call.succeeded()) return;

    if (buffer.open_locks++ == 0) {
        buffer.locked_at_call = call.number;
        buffer.locked_at_present = step.device->present_count;
        buffer.outer_writes = {};
    } else {
        give_up_on_recording(buffer);
        if (buffer.lock.writes() && !buffer.lock.recorded)
            buffer.outer_writes = buffer.outer_writes.joined(buffer.lock.range);
        world.locked.erase(key_of(buffer.lock));
    }
    apply_lock_flags(step, buffer, lock.flags);
    if (std::exchange(buffer.drawn_since_lock, false) && lock.writes()) ++buffer.rewrites;
    buffer.lock = lock;
    world.locked.emplace(key_of(lock), as<DataBuffer>(step.self));
}

void unlock_buffer(World& world, const Step& step) {
    auto& buffer = step.self_as<DataBuffer>();
    if (buffer.open_locks == 0) return;
    give_up_on_recording(buffer);
    if (--buffer.open_locks == 0) {
        world.locked.erase(key_of(buffer.lock));
    } else {
        buffer.contents.forget(buffer.outer_writes.within(buffer.lock.range));
    }
}

struct LockedBytes {
    std::shared_ptr<DataBuffer> buffer;  ///< Null for a texture's memory.
    Range range;
};

/// Where a memcpy goes. For a lock of size 0 it claims the buffer's whole size, even at an offset, and is cut here.
LockedBytes destination_of_memcpy(const World& world, const Call& call, std::uint64_t size) {
    const std::uint64_t address = call.address(0);
    const auto next = world.locked.upper_bound({address, std::numeric_limits<std::uint64_t>::max()});
    if (next == world.locked.begin()) return {};
    const auto& [key, locked] = *std::prev(next);
    std::shared_ptr<DataBuffer> buffer = locked.lock();
    if (!buffer) return {};
    const auto locked_size = static_cast<std::uint64_t>(buffer->lock.range.size());
    const std::uint64_t skipped = address - key.first;
    if (skipped >= locked_size) return {};
    const std::int64_t begin = buffer->lock.range.begin + static_cast<std::int64_t>(skipped);
    return {std::move(buffer), {begin, begin + static_cast<std::int64_t>(std::min(size, locked_size - skipped))}};
}

std::uint64_t keep_buffer_bytes(const World& world, const Call& call, std::size_t) {
    return destination_of_memcpy(world, call, std::numeric_limits<std::uint64_t>::max()).range.size();
}

/// A read-only lock defines no byte, but it shows those that ProcessVertices computed.
void learn_defined_bytes(Contents& contents, std::int64_t offset, std::span<const std::byte> bytes) {
    Range rest{offset, offset + std::ssize(bytes)};
    for (Range part; !(part = contents.defined().first_part(rest)).empty(); rest.begin = part.end) {
        contents.write(part.begin, bytes.subspan(part.begin - offset, part.size()));
    }
}

void copy_into_lock(World& world, const Step& step) {
    const auto [buffer, range] = destination_of_memcpy(world, step.call, step.call.argument(1).number);
    const std::shared_ptr<Device> device = buffer ? buffer->device.lock() : nullptr;
    if (!device) return;
    const std::span<const std::byte> kept = step.call.blob(1);
    const std::span<const std::byte> bytes = kept.first(std::min<std::size_t>(kept.size(), range.size()));
    world.observer.on_locked_bytes(*device, *buffer, range.begin, bytes);

    buffer->lock.recorded = true;
    buffer->scans.clear();
    if (!buffer->lock.writes()) return learn_defined_bytes(buffer->contents, range.begin, bytes);
    buffer->contents.write(range.begin, bytes);
    buffer->contents.write_unrecorded({range.begin + std::ssize(bytes), range.end});
}

void lock_image(World&, const Step& step) {
    ++step.addressed_image().open_locks;
}

void unlock_image(World&, const Step& step) {
    Image& image = step.addressed_image();
    if (image.open_locks > 0) --image.open_locks;
}

}  // namespace

void apply_lock_flags(const Step& step, DataBuffer& buffer, std::uint32_t flags) {
    if ((flags & lock_flag::no_overwrite) == 0) buffer.uses.clear();
    if (!step.device->discards(buffer, flags)) return;
    buffer.contents.discard();
    buffer.discarded_at = step.call.number;
}

std::span<const Handler> lock_handlers() {
    using enum Interface;
    static constexpr auto rows = std::to_array<Handler>({
        {buffer, "Lock", lock_buffer},
        {buffer, "Unlock", if_succeeded<unlock_buffer>, Method::unlock_buffer},
        {.owner = none, .name = "memcpy", .act = copy_into_lock, .keep_blob = keep_buffer_bytes},
        {image, "LockRect", if_succeeded<lock_image>, Method::lock_image},
        {image, "LockBox", if_succeeded<lock_image>, Method::lock_image},
        {image, "UnlockRect", if_succeeded<unlock_image>, Method::unlock_image},
        {image, "UnlockBox", if_succeeded<unlock_image>, Method::unlock_image},
    });
    return rows;
}

}  // namespace vbproc::capture
