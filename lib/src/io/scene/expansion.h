#pragma once

#include <cstdint>
#include <string_view>

#include "vbproc/error.h"

namespace vbproc {

/// Compression and instancing let a small file describe any amount of data. This holds a model to 512 MiB, or to
/// 64 times the size of its files if that is more. Amounts are doubles, as products of a file's counts overflow.
class ExpansionLimit {
public:
    /// What a node, a subset or a bone counts for each time that it is placed.
    static constexpr double record_bytes = 1024;

    ExpansionLimit(Location model, std::uint64_t file_bytes);

    void add_side_file(std::uint64_t file_bytes);

    /// Throws Error if `bytes` is past the limit. `what` is the subject of "expand to", such as "the accessors".
    void require(double bytes, std::string_view what) const;
    /// As `require`, for memory that is taken bit by bit: the amounts of all calls add up.
    void spend(double bytes, std::string_view what);

private:
    Location model_;
    std::uint64_t file_bytes_;
    double spent_ = 0;
};

}  // namespace vbproc
