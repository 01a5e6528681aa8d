#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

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
    [[nodiscard]] const Entry* entry(std::uint64_t address) const {
        Recent& recent = recent_for(address);
        if (recent.address != address || !recent.entry) recent = {address, look_up(address)};
        return recent.entry;
    }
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

    /// Nearly every call names an object or two, and mostly the same few thousand.
    static constexpr int recent_bits = 12;
    struct Recent {
        std::uint64_t address = 0;
        const Entry* entry = nullptr;
    };

    [[nodiscard]] Recent& recent_for(std::uint64_t address) const {
        return recent_[address * 0x9e3779b97f4a7c15 >> (64 - recent_bits)];
    }
    [[nodiscard]] const Entry* look_up(std::uint64_t address) const;
    void erase(std::uint64_t address);
    void let_go_if_unused(const Device& device);
    void forget_oldest_destroyed();

    std::unordered_map<std::uint64_t, Entry> entries_;
    mutable std::vector<Recent> recent_ = std::vector<Recent>(1 << recent_bits);
    std::size_t sweep_size_ = 2 * max_destroyed;
    HeldObjects held_;  ///< Factories and devices. Each device holds its own objects.
};

}  // namespace vbproc::capture
