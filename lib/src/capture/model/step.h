// One call as the model sees it, and how others watch the model.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "capture/model/device.h"
#include "capture/model/draw.h"
#include "capture/model/object_table.h"
#include "capture/reader/call.h"

namespace vbproc::capture {

/// The calls that something outside the model tells apart. Their 9Ex forms are the same to it.
enum class Method : std::uint8_t {
    other,
    query_interface_or_add_ref,
    release,
    check_device_format,
    test_cooperative_level,
    reset,
    present,
    begin_scene,
    end_scene,
    begin_state_block,
    end_state_block,
    create_state_block,
    apply_or_capture,
    set_render_target,
    set_depth_surface,
    set_texture,
    set_sampler_state,
    update_texture,
    update_surface,
    get_render_target_data,
    unlock_buffer,
    lock_image,
    unlock_image,
};

[[nodiscard]] constexpr bool allowed_after_failed_reset(Method method) {
    return method == Method::reset || method == Method::test_cooperative_level || method == Method::release ||
           method == Method::query_interface_or_add_ref;
}

struct Step {
    const Call& call;
    Method method;
    const ObjectTable& objects;
    const std::shared_ptr<Object>& self;    ///< Null for a plain function.
    const std::shared_ptr<Device>& device;  ///< `self` or its owner; null for a factory.

    /// `self`, which must be of the class that the method belongs to.
    template <class T>
    [[nodiscard]] T& self_as() const {
        return static_cast<T&>(*self);
    }
    /// The object that an argument names; null for NULL, and for one that is destroyed, unknown or no T.
    template <class T>
    [[nodiscard]] std::shared_ptr<T> described_argument(std::size_t index) const {
        auto object = objects.find<T>(call.address(index));
        if (object && !object->described) object.reset();
        return object;
    }
    /// The surface, volume or level that a LockRect, LockBox, unlock or Get*Level call is about.
    [[nodiscard]] Image& addressed_image() const;
};

/// Each method is called before the call changes the model, and whatever the call returned.
class Observer {
public:
    virtual ~Observer() = default;

    /// Every Direct3D 9 call on a live object, and first.
    virtual void on_call(const Step&) {}
    /// The call is on or with an object that is destroyed.
    virtual void on_destroyed_object(const CallRecord&, const ObjectTable::Entry&) {}
    virtual void on_create(const Step&, Kind, const Description&) {}
    virtual void on_lock(const Step&, const DataBuffer&, const Lock&) {}
    /// What the buffer's latest lock held at an Unlock.
    virtual void on_locked_bytes(const Device&, const DataBuffer&, std::int64_t /*offset*/,
                                 std::span<const std::byte>) {}
    /// At a Present, for each buffer of the device that is locked.
    virtual void on_present_while_locked(const Step&, const DataBuffer&) {}
    virtual void on_draw(const Step&, const Draw&) {}
    /// Unlike the others, this follows the change. It is for every call of any API.
    virtual void after_call(const Call&) {}

    /// Whether to keep the vertices of this call, if it is a UP draw.
    [[nodiscard]] virtual bool wants_user_vertices(std::uint64_t /*call*/) const { return false; }
    /// Whether the replay may stop.
    [[nodiscard]] virtual bool satisfied() const { return false; }
};

}  // namespace vbproc::capture
