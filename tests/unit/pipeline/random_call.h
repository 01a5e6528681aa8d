#pragma once

#include <cstdint>

#include "vbproc/pipeline.h"

namespace vbproc::test {

/// A source and a state that switch on features in any combination.
struct RandomCall {
    Mesh mesh;
    RenderState state;
};

enum class Values : std::uint8_t {
    ordinary,
    extreme,  ///< With NaNs, infinities, zeros of both signs, denormals and huge numbers among the vertices.
};

/// The same seed gives the same call on every system.
[[nodiscard]] RandomCall random_call(std::uint32_t seed, std::size_t vertex_count, Values values = Values::ordinary);

[[nodiscard]] Mesh processed(const Mesh& source, const RenderState& state, const Mesh* earlier = nullptr);

}  // namespace vbproc::test
