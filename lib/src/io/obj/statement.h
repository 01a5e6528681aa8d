#pragma once

#include <cstdint>

#include "io/text/line_scanner.h"

namespace vbproc::obj {

enum class Statement : std::uint8_t { v, vt, vn, f, usemtl, mtllib, harmless, other_geometry, unknown };

/// Reads a line's keyword, in any letter case. Throws Error for an unknown one that is likely to be damaged data.
[[nodiscard]] Statement any_statement(LineScanner& line);

}  // namespace vbproc::obj
