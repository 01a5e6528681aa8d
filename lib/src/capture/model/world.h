// The model's whole state, and what each call does to it. The recorded result decides whether a call takes effect.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "capture/model/step.h"

namespace vbproc::capture {

struct World {
    explicit World(Observer& watcher) : observer(watcher) {}

    Observer& observer;
    ObjectTable objects;
    std::uint64_t frame = 0;
    /// The locked buffers, by the address and call number of their latest lock.
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::weak_ptr<DataBuffer>> locked;

    // Working memory, reused from call to call.
    Draw draw;
    IndexScanner index_scanner;
    Buffer<std::byte> index_bytes;
};

/// The interfaces, as far as their methods differ.
enum class Interface : std::uint8_t { none, any, factory, device, swap_chain, buffer, image, state_block, query };

/// One row of the tables that say what calls do.
struct Handler {
    Interface owner = Interface::any;
    std::string_view name;
    void (*act)(World&, const Step&) = nullptr;
    Method method = Method::other;
    std::uint16_t object_arguments = 0;  ///< A bit for each argument, `this` aside, that passes an object in.
    /// How much of a blob argument `act` needs.
    std::uint64_t (*keep_blob)(const World&, const Call&, std::size_t) = nullptr;
};

[[nodiscard]] std::span<const Handler> reference_handlers();
[[nodiscard]] std::span<const Handler> creation_handlers();
[[nodiscard]] std::span<const Handler> device_handlers();
[[nodiscard]] std::span<const Handler> setting_handlers();
[[nodiscard]] std::span<const Handler> lock_handlers();
[[nodiscard]] std::span<const Handler> draw_handlers();

/// For a row's `object_arguments`.
template <int... Index>
inline constexpr std::uint16_t objects_at = ((1U << Index) | ...);

/// For a call that changes nothing unless it succeeds.
template <auto Act>
void if_succeeded(World& world, const Step& step) {
    if (step.call.succeeded()) Act(world, step);
}

/// An object whose creation the capture does not show.
[[nodiscard]] std::shared_ptr<Object> make_stand_in(Kind kind, const CallRecord& call,
                                                    const std::shared_ptr<Device>& device);

/// What to bind for an argument: null for NULL, else the object, else a stand-in, so that one fault causes no others.
template <class T>
[[nodiscard]] std::shared_ptr<T> object_to_bind(const Step& step, std::size_t index, Kind kind) {
    if (step.call.address(index) == 0) return nullptr;
    auto object = step.objects.find<T>(step.call.address(index));
    if (!object) object = as<T>(make_stand_in(kind, step.call, step.device));
    return object;
}

/// What DISCARD, NOOVERWRITE or their absence do to a buffer, in a Lock or in ProcessVertices.
void apply_lock_flags(const Step& step, DataBuffer& buffer, std::uint32_t flags);

}  // namespace vbproc::capture
