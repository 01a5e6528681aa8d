#pragma once

#include <array>

#include "vbproc/finding.h"

namespace vbproc::rules {

inline constexpr Rule draw_outside_scene{
    .id = "draw-outside-scene",
    .severity = Severity::warning,
    .summary = "a draw is outside BeginScene and EndScene",
    .why = "The documentation says that it fails, and a Reset ends the scene.",
    .fix = "Put the frame's draws between BeginScene and EndScene.",
};

inline constexpr Rule scene_unbalanced{
    .id = "scene-unbalanced",
    .severity = Severity::error,
    .summary = "BeginScene and EndScene do not pair up",
    .why = "Scenes do not nest. Windows gives D3DERR_INVALIDCALL.",
    .fix = "Call EndScene once for each BeginScene that succeeded, on early returns too.",
};

inline constexpr Rule state_block_misuse{
    .id = "state-block-misuse",
    .severity = Severity::error,
    .summary = "a state block call is made in the wrong recording state",
    .why =
        "While a block is recorded, no other may be begun, created, applied or captured; and EndStateBlock needs a "
        "recording. Windows gives D3DERR_INVALIDCALL.",
    .fix = "Make only Set calls between BeginStateBlock and EndStateBlock.",
};

inline constexpr Rule target_usage{
    .id = "target-usage",
    .severity = Severity::error,
    .summary = "a surface is bound as a target that it cannot be",
    .why =
        "A render target needs the RENDERTARGET usage and a depth surface DEPTHSTENCIL, and target 0 is never NULL. "
        "Windows gives D3DERR_INVALIDCALL.",
    .fix = "Create the surface or its texture with that usage in D3DPOOL_DEFAULT; restore target 0 to the back buffer.",
};

inline constexpr Rule multisample_mismatch{
    .id = "multisample-mismatch",
    .severity = Severity::error,
    .summary = "the render target and the depth surface differ in multisample type",
    .why = "The draw succeeds, but some drivers draw nothing.",
    .fix = "Bind a depth surface of the target's multisample type, or none.",
};

inline constexpr Rule depth_too_small{
    .id = "depth-too-small",
    .severity = Severity::error,
    .summary = "the depth surface is smaller than the render target",
    .why = "The draw succeeds, but its result is undefined.",
    .fix = "Bind a depth surface at least as wide and as high as the target, or none.",
};

inline constexpr Rule copy_pool{
    .id = "copy-pool",
    .severity = Severity::error,
    .summary = "a copy goes between pools that it does not serve",
    .why =
        "UpdateTexture and UpdateSurface copy only from SYSTEMMEM to DEFAULT, and GetRenderTargetData only from a "
        "target with no multisampling to SYSTEMMEM. Windows gives D3DERR_INVALIDCALL.",
    .fix =
        "Upload from SYSTEMMEM to DEFAULT; read back with GetRenderTargetData, after StretchRect if the target is "
        "multisampled.",
};

inline constexpr Rule texture_pool{
    .id = "texture-pool",
    .severity = Severity::warning,
    .summary = "a SCRATCH texture is bound to a sampler",
    .why = "The device cannot read that pool. Only vertex samplers in software processing do, and they need it.",
    .fix = "Create the texture in D3DPOOL_MANAGED or D3DPOOL_DEFAULT.",
};

inline constexpr Rule vertex_sampler_filter{
    .id = "vertex-sampler-filter",
    .severity = Severity::warning,
    .summary = "a vertex sampler is given the ANISOTROPIC filter",
    .why = "Vertex textures have no anisotropic filtering.",
    .fix = "Use D3DTEXF_POINT, or D3DTEXF_LINEAR where VertexTextureFilterCaps allows it.",
};

inline constexpr Rule vertex_sampler_ignored_state{
    .id = "vertex-sampler-ignored-state",
    .severity = Severity::warning,
    .summary = "a vertex sampler is given a state that it ignores",
    .why = "DMAPOFFSET is for the displacement map sampler, and MAXANISOTROPY for pixel samplers.",
    .fix = "Leave the state at its default, or check the sampler's number.",
};

inline constexpr Rule vertex_texture_format{
    .id = "vertex-texture-format",
    .severity = Severity::warning,
    .summary = "a vertex texture has a format that the device said it cannot sample",
    .why = "CheckDeviceFormat with D3DUSAGE_QUERY_VERTEXTEXTURE failed for it earlier in the capture.",
    .fix = "Use a format whose check succeeds; D3DFMT_R32F and D3DFMT_A32B32G32R32F are the usual ones.",
};

inline constexpr std::array capture_device_group{&draw_outside_scene,
                                                 &scene_unbalanced,
                                                 &state_block_misuse,
                                                 &target_usage,
                                                 &multisample_mismatch,
                                                 &depth_too_small,
                                                 &copy_pool,
                                                 &texture_pool,
                                                 &vertex_sampler_filter,
                                                 &vertex_sampler_ignored_state,
                                                 &vertex_texture_format};

}  // namespace vbproc::rules
