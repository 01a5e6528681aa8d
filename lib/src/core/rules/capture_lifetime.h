#pragma once

#include <array>

#include "vbproc/finding.h"

namespace vbproc::rules {

inline constexpr Rule reset_live_resource{
    .id = "reset-live-resource",
    .severity = Severity::error,
    .summary = "Reset is called while the program holds a resource of the DEFAULT pool",
    .why =
        "Those include back buffers, targets, depth surfaces, levels of DEFAULT textures and additional swap chains. "
        "Reset fails, and leaves the device lost.",
    .fix = "Release each before Reset and create it again after. Every Get call, GetBackBuffer too, takes a reference.",
};

inline constexpr Rule reset_live_state_block{
    .id = "reset-live-state-block",
    .severity = Severity::error,
    .summary = "Reset is called while the program holds a state block",
    .why = "Windows gives D3DERR_INVALIDCALL and leaves the device lost; Wine lets it pass.",
    .fix = "Release each before Reset, and call OnLostDevice on D3DX fonts, sprites and effects, which hold some.",
};

inline constexpr Rule reset_wrong_thread{
    .id = "reset-wrong-thread",
    .severity = Severity::error,
    .summary = "Reset is called on another thread than CreateDevice was",
    .why = "It fails there, even on a device with D3DCREATE_MULTITHREADED.",
    .fix = "Have the thread that created the device reset it.",
};

inline constexpr Rule reset_while_lost{
    .id = "reset-while-lost",
    .severity = Severity::warning,
    .summary = "Reset is called while the device cannot be reset yet",
    .why = "It fails with D3DERR_DEVICELOST for as long as TestCooperativeLevel gives that.",
    .fix = "Wait until TestCooperativeLevel gives D3DERR_DEVICENOTRESET.",
};

inline constexpr Rule call_after_failed_reset{
    .id = "call-after-failed-reset",
    .severity = Severity::error,
    .summary = "the device is used after a Reset that failed",
    .why = "Only Reset, TestCooperativeLevel and IUnknown's methods are allowed then; any other may crash.",
    .fix = "Check the result of Reset, and leave the device alone until one succeeds.",
};

inline constexpr Rule lost_device_ignored{
    .id = "lost-device-ignored",
    .severity = Severity::warning,
    .summary = "the program goes on presenting on a lost device",
    .why = "Nothing shows until the device is reset. It is reported at the third Present that gives D3DERR_DEVICELOST.",
    .fix =
        "When Present gives D3DERR_DEVICELOST, poll TestCooperativeLevel, and call Reset once it gives "
        "D3DERR_DEVICENOTRESET.",
};

inline constexpr Rule use_after_release{
    .id = "use-after-release",
    .severity = Severity::error,
    .summary = "an object is used after it was destroyed",
    .why =
        "The program had released its last reference, and no binding or state block held it, so the pointer leads to "
        "freed memory.",
    .fix = "Keep a reference for as long as the pointer is in use, and set the pointer to NULL at Release.",
};

inline constexpr Rule resource_leak{
    .id = "resource-leak",
    .severity = Severity::warning,
    .summary = "the device is released while the program holds objects of it",
    .why = "Each of them keeps the device, and all its memory, alive.",
    .fix = "Release the objects first. Every Get call and QueryInterface takes a reference too.",
};

inline constexpr std::array capture_lifetime_group{
    &reset_live_resource,     &reset_live_state_block, &reset_wrong_thread, &reset_while_lost,
    &call_after_failed_reset, &lost_device_ignored,    &use_after_release,  &resource_leak};

}  // namespace vbproc::rules
