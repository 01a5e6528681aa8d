#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "io/obj/obj_chunk.h"

namespace vbproc::obj {

/// Most `f` lines differ from the one before only in their digits. This remembers where a line has its digits, checks
/// a whole later line against that with a few vector instructions, and then takes the indices from their known places.
class FaceShape {
public:
    /// Tells of an `f` line that the scanner has accepted, from its `f` to the start of the next line.
    void observe(std::string_view line);

    /// Adds the faces of some lines from `at` on that have the shape, and returns the end of the last.
    [[nodiscard]] const char* read_run(const char* at, Chunk& chunk);

private:
    static constexpr std::size_t block_bytes = 16;
    static constexpr std::size_t longest_line = 8 * block_bytes;
    static constexpr std::size_t most_corners = 4;

    /// The eight bytes that end with an index's last digit.
    struct Field {
        std::ptrdiff_t offset = 0;
        std::uint64_t digit_bits = 0;  ///< 0 for an index that is left out.
    };

    [[nodiscard]] bool learn(std::string_view line);
    [[nodiscard]] bool fits(const char* line) const;

    /// Byte i of a line must lie between `least_[i]` and `least_[i] + range_[i]`.
    std::array<std::uint8_t, longest_line> least_{};
    std::array<std::uint8_t, longest_line> range_{};
    std::array<std::array<Field, 3>, most_corners> fields_{};
    std::size_t length_ = 0;  ///< 0 while there is no shape.
    std::uint32_t corners_ = 0;
    bool positions_only_ = true;

    std::size_t missed_length_ = 0;
    std::size_t misses_ = 0;  ///< Lines in a row of `missed_length_` that did not fit.
};

}  // namespace vbproc::obj
