#pragma once

#include <string_view>

namespace vbproc {

/// "major.minor.patch".
[[nodiscard]] std::string_view version();

}  // namespace vbproc
