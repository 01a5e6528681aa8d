#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "capture/model/footprint.h"

namespace vbproc::capture {

/// What one draw reads of one buffer.
struct Use {
    Footprint footprint;
    std::uint64_t call = 0;
};

/// The draws that the GPU may not have finished with a buffer. Adding one costs the same however its vertices are
/// scattered; the work is left to the rare question of whether bytes that changed are among them.
class Uses {
public:
    /// Draws numbered below `done_before` are finished, here and below.
    void add(const Use& use, std::uint64_t done_before);
    void clear();

    /// Null if every draw is finished.
    [[nodiscard]] const Use* latest(std::uint64_t done_before) const {
        return uses_.empty() || uses_.back().call < done_before ? nullptr : &uses_.back();
    }

    /// The latest unfinished use that reaches into `window` and that `matches`; null if there is none.
    template <class Matches>
    [[nodiscard]] const Use* find(Range window, std::uint64_t done_before, Matches matches) const {
        for (std::size_t group = group_extents_.size(); group-- > 0;) {
            if (!group_extents_[group].overlaps(window)) continue;
            for (std::size_t index = std::min(uses_.size(), (group + 1) * group_size); index-- > group * group_size;) {
                const Use& use = uses_[index];
                if (use.call < done_before) return nullptr;
                if (use.footprint.extent().overlaps(window) && matches(use)) return &use;
            }
        }
        return nullptr;
    }

private:
    static constexpr std::size_t group_size = 64;
    static constexpr std::size_t least_sweep_size = 8;
    /// Of scattered vertices, over all the draws that are kept.
    static constexpr std::size_t max_runs = 1UZ << 20;

    void sweep(std::uint64_t done_before);
    void extend_group_of(std::size_t index);

    std::vector<Use> uses_;
    std::vector<Range> group_extents_;
    std::size_t sweep_size_ = least_sweep_size;
    std::size_t runs_since_sweep_ = 0;
};

}  // namespace vbproc::capture
