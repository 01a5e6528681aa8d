#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "vbproc/clip.h"
#include "vbproc/color.h"
#include "vbproc/matrix.h"
#include "vbproc/render_state.h"

namespace vbproc {

struct BlendTerm {
    std::uint32_t matrix = 0;
    float weight = 0;
};

/// What one active light gave. The shares are before the material.
struct LightTrace {
    std::size_t index = 0;  ///< In RenderState::lights.
    Vec3 to_light{};        ///< L.
    float distance = 0;     ///< 0 for a directional light.
    float attenuation = 1;  ///< 0 out of range; without the cone.
    float cone_cosine = 0;  ///< -L·D, for a spot light.
    float cone = 1;         ///< The spot factor.
    float n_dot_l = 0;
    float n_dot_h = 0;  ///< Only computed for a light with a specular colour, under SPECULARENABLE.
    Vec3 ambient{};
    Vec3 diffuse{};
    Vec3 specular{};
};

struct LightingTrace {
    Material material;  ///< After vertex colours have replaced what the material sources say.
    std::vector<LightTrace> lights;
    Color diffuse{};   ///< Before clamping.
    Color specular{};  ///< Before clamping and fog; zero without SPECULARENABLE.
};

struct FogTrace {
    float distance = 0;
    float factor = 0;  ///< Before clamping; 1 is clear.
};

/// One generated texcoord set.
struct TexcoordTrace {
    std::size_t set = 0;  ///< In OutputPlan::sets.
    Vec4 input{};         ///< The source's or the generated coordinates, padded as the transform sees them.
    Vec4 output{};        ///< As many as the set holds.
};

/// One vertex as the stages of the pipeline saw it.
struct VertexTrace {
    Vec3 position{};  ///< After tweening.
    Vec3 normal{};
    std::vector<BlendTerm> blend;  ///< Empty without matrix blending.
    Vec4 world{};
    Vec3 camera{};
    Vec3 camera_normal{};
    Vec3 to_eye{};
    Vec4 clip{};
    ClipCode clip_code = 0;
    Vec4 stored{};  ///< The screen position; `clip` outside the frustum.
    std::optional<LightingTrace> lighting;
    std::optional<FogTrace> fog;
    std::vector<TexcoordTrace> texcoords;
    std::optional<float> point_size;
};

}  // namespace vbproc
