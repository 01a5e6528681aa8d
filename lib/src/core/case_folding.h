#pragma once

#include <string>
#include <string_view>

namespace vbproc {

/// Equal for file names that Windows and macOS take for the same because they differ only in the case of Latin, Greek
/// or Cyrillic letters. No locale is involved.
[[nodiscard]] std::string fold_case(std::string_view name);

}  // namespace vbproc
