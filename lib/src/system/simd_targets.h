// Which instruction sets Highway compiles for. Include this before any of Highway's headers.
#pragma once

// Our code keeps vectors in structs and transposes groups of four lanes, which rules out the targets whose vectors
// have no size, and makes the emulated 128-bit target the fallback instead of the one-lane one.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_BROKEN_EMU128 0
