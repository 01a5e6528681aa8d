#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace vbproc::capture {

/// Numbered settings of one sort. A device has a slot for every legal number; a state block has those that it holds.
template <class T>
class Slots {
public:
    using Slot = std::pair<std::uint32_t, T>;

    /// Null if there is no such slot.
    [[nodiscard]] const T* find(std::uint32_t key) const {
        const std::size_t place = place_of(key);
        return place < slots_.size() && slots_[place].first == key ? &slots_[place].second : nullptr;
    }
    /// The slot must exist.
    [[nodiscard]] const T& operator[](std::uint32_t key) const { return slots_[place_of(key)].second; }

    void set(std::uint32_t key, T value) {
        const std::size_t place = place_of(key);
        if (place < slots_.size() && slots_[place].first == key) {
            slots_[place].second = std::move(value);
        } else {
            slots_.emplace(slots_.begin() + static_cast<std::ptrdiff_t>(place), key, std::move(value));
        }
    }
    void fill(std::uint32_t first_key, std::size_t count, const T& value = {}) {
        for (std::uint32_t offset = 0; offset < count; ++offset) set(first_key + offset, value);
    }
    template <class Keep>
    void keep_if(Keep keep) {
        std::erase_if(slots_, [&](const Slot& slot) { return !keep(slot.first); });
    }

    /// Takes every slot that `other` has.
    void overwrite_with(const Slots& other) {
        for (const auto& [key, value] : other) set(key, value);
    }
    /// Takes new values for the slots that it has already.
    void refresh_from(const Slots& other) {
        for (auto& [key, value] : slots_) {
            if (const T* current = other.find(key)) value = *current;
        }
    }

    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    [[nodiscard]] auto begin() const { return slots_.begin(); }
    [[nodiscard]] auto end() const { return slots_.end(); }

private:
    [[nodiscard]] std::size_t place_of(std::uint32_t key) const {
        // On a device, most sorts are numbered from 0 with no gap.
        if (key < slots_.size() && slots_[key].first == key) return key;
        return std::ranges::lower_bound(slots_, key, {}, &Slot::first) - slots_.begin();
    }

    std::vector<Slot> slots_;
};

}  // namespace vbproc::capture
