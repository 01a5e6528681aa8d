// Many numbers at a time, on vector instructions, for the long runs of like lines that make up large files.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "io/text/text_chunk.h"

namespace vbproc {

/// Batches are read and written in whole vectors, so their arrays need room for this many items more.
inline constexpr std::size_t batch_slack = 8;

/// `eight_digits` of each group.
void join_digits(std::span<const std::uint64_t> groups, std::uint32_t* numbers);

/// Lines that start alike, and then hold only numbers such as -12.345 with one space between them.
struct DecimalRows {
    static constexpr std::size_t most_numbers = 256;

    std::string_view lead;    ///< From the end of one line's last number to the first of the next: at most 8 bytes.
    std::size_t columns = 3;  ///< Or 2.
    std::array<float, most_numbers + batch_slack> values;  ///< The same as `scan_float` gives.
};

/// Reads some of the rows that follow the line end `at`, moves it to the end of the last, and returns how many.
/// It stops before a line of any other form, and before a number with over 7 digits before its point or 8 after.
[[nodiscard]] std::size_t read_decimal_rows(const TextChunk& chunk, const char*& at, DecimalRows& rows);

}  // namespace vbproc
