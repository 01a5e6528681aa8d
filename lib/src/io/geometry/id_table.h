#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>

#include "vbproc/buffer.h"

namespace vbproc {

/// A hash set of numbers that stand for items which the caller keeps. It allocates nothing for each item.
class IdTable {
public:
    static constexpr std::uint32_t none = 0xffffffff;

    [[nodiscard]] static std::uint32_t hash(std::initializer_list<std::uint32_t> words) {
        std::uint64_t mixed = 0;
        for (const std::uint32_t word : words) mixed = (mixed ^ mixed >> 29 ^ word) * 0x9e3779b97f4a7c15;
        return static_cast<std::uint32_t>(mixed >> 32);
    }

    void reserve(std::size_t count) {
        if (2 * count <= slots_.size()) return;
        const Buffer<Slot> old = std::exchange(slots_, Buffer<Slot>(std::bit_ceil(2 * count)));
        for (const Slot& slot : old) {
            if (slot.id != none) slots_[probe(slot.hash, [](std::uint32_t) { return false; })] = slot;
        }
    }

    /// The id with this hash for which `matches(id)` holds. If there is none, adds `id` and returns it.
    template <class Matches>
    std::uint32_t find_or_add(std::uint32_t hash, std::uint32_t id, Matches matches) {
        reserve(used_ + 1);
        Slot& slot = slots_[probe(hash, matches)];
        if (slot.id == none) {
            slot = {hash, id};
            ++used_;
        }
        return slot.id;
    }

    /// `none` if there is no such id.
    template <class Matches>
    [[nodiscard]] std::uint32_t find(std::uint32_t hash, Matches matches) const {
        return slots_.empty() ? none : slots_[probe(hash, matches)].id;
    }

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t id = none;
    };

    template <class Matches>
    [[nodiscard]] std::size_t probe(std::uint32_t hash, Matches matches) const {
        const std::size_t mask = slots_.size() - 1;
        for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
            const Slot& slot = slots_[at];
            if (slot.id == none || (slot.hash == hash && matches(slot.id))) return at;
        }
    }

    Buffer<Slot> slots_;
    std::size_t used_ = 0;
};

}  // namespace vbproc
