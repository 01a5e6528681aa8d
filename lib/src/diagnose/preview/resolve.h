// From a band's samples to the picture's pixels.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "diagnose/preview/band.h"

namespace vbproc {

/// What turns a change of depth from one sample to the next into a slope, were the mesh as deep as it is wide.
[[nodiscard]] float relief_scale(const Scene& scene, std::size_t vertex_count);

/// Fills `pixels`, the band's rows of the picture, and returns how many show the mesh. With `relief`, a surface is
/// tinted the more, the more it slopes away; one that faces the camera keeps its colour.
std::uint64_t resolve_band(const Band& band, std::uint32_t samples, std::optional<float> relief,
                           std::span<std::uint8_t> pixels);

}  // namespace vbproc
