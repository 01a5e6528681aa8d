#pragma once

#include <cstdint>
#include <vector>

#include "vbproc/fvf.h"

namespace vbproc {

struct RankedFvf {
    Fvf fvf;
    double rarity = 0;  ///< 0 for the likes of XYZ|NORMAL|TEX1; each 1 more is about half as usual.
};

/// Valid source codes of this stride, the most usual first. Of the many ways to cut the last floats into texcoord sets
/// only the likeliest few are given.
[[nodiscard]] std::vector<RankedFvf> usual_fvfs(std::uint32_t stride);

}  // namespace vbproc
