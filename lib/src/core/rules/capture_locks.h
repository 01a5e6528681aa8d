#pragma once

#include <array>

#include "vbproc/finding.h"

namespace vbproc::rules {

inline constexpr Rule lock_flags_need_dynamic{
    .id = "lock-flags-need-dynamic",
    .severity = Severity::warning,
    .summary = "DISCARD or NOOVERWRITE is used on a buffer that is not DYNAMIC",
    .why =
        "The documentation allows these flags only on dynamic buffers. Windows accepts the call, but what it does "
        "depends on the pool.",
    .fix = "Lock it with neither flag, or create it with D3DUSAGE_DYNAMIC in D3DPOOL_DEFAULT.",
};

inline constexpr Rule lock_discard_nooverwrite{
    .id = "lock-discard-nooverwrite",
    .severity = Severity::warning,
    .summary = "a lock has both DISCARD and NOOVERWRITE",
    .why = "NOOVERWRITE wins, so the program does not get the fresh memory that DISCARD asks for.",
    .fix = "Pass D3DLOCK_DISCARD alone to start again at offset 0, and D3DLOCK_NOOVERWRITE alone to append.",
};

inline constexpr Rule lock_discard_readonly{
    .id = "lock-discard-readonly",
    .severity = Severity::error,
    .summary = "a lock has both DISCARD and READONLY",
    .why = "Discarded contents cannot be read. Windows 7 gives D3DERR_INVALIDCALL, although XP does not.",
    .fix = "Pass D3DLOCK_READONLY alone to read, and D3DLOCK_DISCARD alone to refill.",
};

inline constexpr Rule lock_read_writeonly{
    .id = "lock-read-writeonly",
    .severity = Severity::warning,
    .summary = "a WRITEONLY buffer is locked for reading",
    .why =
        "The driver may keep it in memory that is very slow to read, and the documentation does not promise the "
        "contents.",
    .fix = "Keep a copy in the program's own memory, or create the buffer without D3DUSAGE_WRITEONLY.",
};

inline constexpr Rule lock_readonly_written{
    .id = "lock-readonly-written",
    .severity = Severity::error,
    .summary = "the program writes through a READONLY lock",
    .why =
        "The runtime takes the flag at its word and need not upload the change, so the GPU may go on drawing the old "
        "data.",
    .fix = "Drop D3DLOCK_READONLY from this lock.",
};

inline constexpr Rule lock_out_of_range{
    .id = "lock-out-of-range",
    .severity = Severity::error,
    .summary = "a lock passes the end of its buffer",
    .why = "What the program writes past the end lands in memory that belongs to something else.",
    .fix = "Check offset plus size against the length; in a ring buffer, wrap to 0 with D3DLOCK_DISCARD first.",
};

inline constexpr Rule lock_not_lockable{
    .id = "lock-not-lockable",
    .severity = Severity::error,
    .summary = "a texture or render target that cannot be locked is locked",
    .why =
        "A DEFAULT texture is lockable only if it is DYNAMIC or has a FOURCC format, and a render target only if it "
        "was created lockable. Windows gives D3DERR_INVALIDCALL.",
    .fix =
        "Write through a SYSTEMMEM copy and UpdateTexture, read with GetRenderTargetData, or create it DYNAMIC or "
        "lockable.",
};

inline constexpr Rule nooverwrite_in_use{
    .id = "nooverwrite-in-use",
    .severity = Severity::error,
    .summary = "a NOOVERWRITE lock changes bytes that a draw still uses",
    .why =
        "The flag promises that the GPU's data is left alone, so nothing waits. The earlier draw may see the old "
        "bytes, the new ones or a mix, which shows as flicker.",
    .fix =
        "Append after the data in use, and lock with D3DLOCK_DISCARD when the buffer wraps; or wait for an EVENT query "
        "first.",
};

inline constexpr Rule dynamic_lock_stall{
    .id = "dynamic-lock-stall",
    .severity = Severity::performance,
    .summary = "a DYNAMIC buffer in use is locked with neither DISCARD nor NOOVERWRITE",
    .why = "The lock waits until the GPU has finished every draw that reads the buffer.",
    .fix = "Append with D3DLOCK_NOOVERWRITE, and start again with D3DLOCK_DISCARD.",
};

inline constexpr Rule static_relocked{
    .id = "static-relocked",
    .severity = Severity::performance,
    .summary = "a static buffer is rewritten between draws again and again",
    .why =
        "Each such lock waits for the GPU or uploads the buffer anew. It is reported at the third, once for each "
        "buffer.",
    .fix =
        "Create it with D3DUSAGE_DYNAMIC in D3DPOOL_DEFAULT, and lock it with D3DLOCK_DISCARD or D3DLOCK_NOOVERWRITE.",
};

inline constexpr Rule unlock_without_lock{
    .id = "unlock-without-lock",
    .severity = Severity::warning,
    .summary = "a resource is unlocked that is not locked",
    .why = "Locks and unlocks must pair up. Windows gives D3DERR_INVALIDCALL for a plain surface.",
    .fix = "Unlock once for each lock that succeeded.",
};

inline constexpr Rule lock_across_frames{
    .id = "lock-across-frames",
    .severity = Severity::warning,
    .summary = "a buffer stays locked from one frame to the next",
    .why =
        "A lock is meant to be short, and its pointer is not meant to be kept. It is reported at the second Present.",
    .fix = "Unlock the buffer once it is filled, and lock it again for the next change.",
};

inline constexpr std::array capture_locks_group{
    &lock_flags_need_dynamic, &lock_discard_nooverwrite, &lock_discard_readonly, &lock_read_writeonly,
    &lock_readonly_written,   &lock_out_of_range,        &lock_not_lockable,     &nooverwrite_in_use,
    &dynamic_lock_stall,      &static_relocked,          &unlock_without_lock,   &lock_across_frames};

}  // namespace vbproc::rules
