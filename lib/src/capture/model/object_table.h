#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>

#include "capture/model/device.h"
#include "capture/model/objects.h"

namespace vbproc::capture {

/// Which object each address names, and the references that the program holds.
class ObjectTable {
public:
    struct Entry {
        std::weak_ptr<Object> object;  ///< Expired once the object is destroyed, which the rest outlasts.
        Kind kind = Kind::other;
        std::shared_ptr<const Lifetime> lifetime;
    };

    /// Null for an address that the capture has not shown.
    [[nodiscard]] const Entry* entry(std::uint64_t address) const;
    /// Null also if the object is destroyed or is no T.
    template <class T = Object>
    [[nodiscard]] std::shared_ptr<T> find(std::uint64_t address) const {
        const Entry* found = entry(address);
        return found ? as<T>(found->object.lock()) : nullptr;
    }

    /// `call` has created `object` at this address, so whatever was there is gone.
    void add_new(std::uint64_t address, const std::shared_ptr<Object>& object, const CallRecord& call);
    /// `call` has handed out a reference to `object`, under this address.
    void hand_out(std::uint64_t address, const std::shared_ptr<Object>& object, const CallRecord& call);
    void set_references(const std::shared_ptr<Object>& object, std::uint32_t count, const CallRecord& call);
    /// For an address that now names something which is not modelled.
    void forget_if_destroyed(std::uint64_t address);

private:
    /// Destroyed objects are remembered to catch late calls on them, but only so many.
    static constexpr std::size_t max_destroyed = 16384;

    void let_go_if_unused(const Device& device);
    void forget_oldest_destroyed();

    std::unordered_map<std::uint64_t, Entry> entries_;
    std::size_t sweep_size_ = 2 * max_destroyed;
    HeldObjects held_;  ///< Factories and devices. Each device holds its own objects.
};

}  // namespace vbproc::capture
