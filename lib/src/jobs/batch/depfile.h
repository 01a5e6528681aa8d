#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace vbproc {

/// One rule of a depfile, as Make, Ninja and CMake read it. A prerequisite that is named twice is listed once.
[[nodiscard]] std::string depfile_rule(std::span<const std::filesystem::path> targets,
                                       std::span<const std::filesystem::path> prerequisites);

}  // namespace vbproc
