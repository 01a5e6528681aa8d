#pragma once

#include <string>

namespace vbproc {

/// A state file to start from: a camera and a light that work as they are, and all else as comments.
[[nodiscard]] std::string starter_state();

}  // namespace vbproc
