#pragma once

#include <array>

#include "vbproc/finding.h"

namespace vbproc::rules {

inline constexpr Rule dynamic_managed{
    .id = "dynamic-managed",
    .severity = Severity::error,
    .summary = "a DYNAMIC resource is created in the MANAGED pool",
    .why =
        "The runtime keeps a managed resource's master copy and uploads it at will, which a dynamic one cannot allow. "
        "Windows gives D3DERR_INVALIDCALL; Wine lets it pass for buffers.",
    .fix = "Create it in D3DPOOL_DEFAULT and again after each Reset, or drop D3DUSAGE_DYNAMIC.",
};

inline constexpr Rule target_pool{
    .id = "target-pool",
    .severity = Severity::error,
    .summary = "a render target or depth texture is created outside the DEFAULT pool",
    .why = "The GPU draws only into memory of the DEFAULT pool. Windows gives D3DERR_INVALIDCALL.",
    .fix = "Create it in D3DPOOL_DEFAULT. To read it, copy it with GetRenderTargetData.",
};

inline constexpr Rule pool_invalid{
    .id = "pool-invalid",
    .severity = Severity::error,
    .summary = "this kind of resource cannot live in this pool",
    .why =
        "SCRATCH holds no vertex or index buffers, and MANAGED no offscreen plain surfaces. Windows gives "
        "D3DERR_INVALIDCALL.",
    .fix = "Use D3DPOOL_SYSTEMMEM for data that the CPU works on, and D3DPOOL_DEFAULT for data that the GPU reads.",
};

inline constexpr Rule ex_managed{
    .id = "ex-managed",
    .severity = Severity::error,
    .summary = "a 9Ex device is asked for a MANAGED resource",
    .why = "A 9Ex device is never lost, so it has no managed pool. Windows gives D3DERR_INVALIDCALL.",
    .fix =
        "Use D3DPOOL_DEFAULT, whose contents survive a Reset on 9Ex; fill a texture from a SYSTEMMEM one with "
        "UpdateTexture.",
};

inline constexpr Rule usage_invalid{
    .id = "usage-invalid",
    .severity = Severity::error,
    .summary = "a usage does not suit the resource, its pool or another usage",
    .why =
        "Buffers and volumes are never targets and have no generated mipmaps, a target is never DYNAMIC, a texture is "
        "never WRITEONLY, and AUTOGENMIPMAP needs DEFAULT or MANAGED. Windows gives D3DERR_INVALIDCALL.",
    .fix = "Drop the usage that the message names.",
};

inline constexpr Rule buffer_too_small{
    .id = "buffer-too-small",
    .severity = Severity::error,
    .summary = "a buffer is empty, or shorter than one vertex of its FVF",
    .why = "The length is in bytes, and must hold at least one vertex. Windows refuses a length of 0.",
    .fix = "Pass the number of vertices or indices times the size of one.",
};

inline constexpr Rule software_usage_on_hardware_device{
    .id = "software-usage-on-hardware-device",
    .severity = Severity::warning,
    .summary = "a SOFTWAREPROCESSING buffer is created on a hardware-only device",
    .why = "The usage is for mixed and software devices, and the documentation forbids it here.",
    .fix = "Drop D3DUSAGE_SOFTWAREPROCESSING, or create the device with D3DCREATE_MIXED_VERTEXPROCESSING.",
};

inline constexpr Rule default_not_writeonly{
    .id = "default-not-writeonly",
    .severity = Severity::performance,
    .summary = "a DEFAULT buffer is not WRITEONLY",
    .why = "The driver must then keep the buffer where the CPU can read it, which is slower for the GPU.",
    .fix = "Add D3DUSAGE_WRITEONLY, and keep data that must be read back in D3DPOOL_SYSTEMMEM.",
};

inline constexpr std::array capture_creation_group{&dynamic_managed,
                                                   &target_pool,
                                                   &pool_invalid,
                                                   &ex_managed,
                                                   &usage_invalid,
                                                   &buffer_too_small,
                                                   &software_usage_on_hardware_device,
                                                   &default_not_writeonly};

}  // namespace vbproc::rules
