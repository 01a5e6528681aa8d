#include "capture/model/object_table.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace vbproc::capture {

const ObjectTable::Entry* ObjectTable::look_up(std::uint64_t address) const {
    const auto found = entries_.find(address);
    return found == entries_.end() ? nullptr : &found->second;
}

void ObjectTable::add_new(std::uint64_t address, const std::shared_ptr<Object>& object, const CallRecord& call) {
    // Its last Release may be under way on another thread.
    if (const auto earlier = find(address)) set_references(earlier, 0, call);
    hand_out(address, object, call);
}

void ObjectTable::hand_out(std::uint64_t address, const std::shared_ptr<Object>& object, const CallRecord& call) {
    if (entries_.size() >= sweep_size_) forget_oldest_destroyed();
    entries_[address] = {object, object->kind, object->lifetime};
    set_references(object, object->lifetime->references + 1, call);
}

void ObjectTable::set_references(const std::shared_ptr<Object>& object, std::uint32_t count, const CallRecord& call) {
    Lifetime& lifetime = *object->lifetime;
    const std::uint32_t before = std::exchange(lifetime.references, count);
    if ((before == 0) == (count == 0)) return;

    // A device also lives for as long as the program holds any of its objects.
    if (const auto device = as<Device>(object)) {
        held_.emplace(lifetime.origin.number, device);
        if (count == 0) lifetime.released_at = call.number;
        return let_go_if_unused(*device);
    }
    const std::shared_ptr<Device> device = object->device.lock();
    HeldObjects& holder = device ? device->held : held_;
    if (count > 0) {
        lifetime.taken_at = call.number;
        holder.emplace(call.number, object);
    } else {
        lifetime.released_at = call.number;
        holder.erase(lifetime.taken_at);
        if (device) let_go_if_unused(*device);
    }
}

void ObjectTable::forget_if_destroyed(std::uint64_t address) {
    if (!find(address)) erase(address);
}

void ObjectTable::erase(std::uint64_t address) {
    recent_for(address) = {};
    entries_.erase(address);
}

void ObjectTable::let_go_if_unused(const Device& device) {
    if (device.lifetime->references > 0 || !device.held.empty() || device.held_elsewhere) return;
    held_.erase(device.lifetime->origin.number);
}

void ObjectTable::forget_oldest_destroyed() {
    std::vector<std::pair<std::uint64_t, std::uint64_t>> destroyed;
    for (const auto& [address, each] : entries_) {
        if (each.object.expired()) destroyed.emplace_back(each.lifetime->released_at, address);
    }
    std::ranges::sort(destroyed);
    for (std::size_t index = 0; index + max_destroyed < destroyed.size(); ++index) {
        erase(destroyed[index].second);
    }
    sweep_size_ = 2 * std::max(entries_.size(), max_destroyed);
}

}  // namespace vbproc::capture
