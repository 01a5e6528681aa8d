#pragma once

#include "vbproc/vertex_layout.h"

namespace vbproc {

/// Whether such an element is a point or a direction, which transforms and mirrors act on.
[[nodiscard]] constexpr bool is_spatial(DeclUsage usage) {
    return usage == DeclUsage::position || usage == DeclUsage::positiont || usage == DeclUsage::normal ||
           usage == DeclUsage::tangent || usage == DeclUsage::binormal;
}

}  // namespace vbproc
