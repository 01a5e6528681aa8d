#pragma once

#include <string_view>

#include "io/scene/expansion.h"
#include "vbproc/buffer.h"

namespace vbproc::x {

/// A tzip or bzip file's header, followed by what its blocks hold. Throws Error at `where`.
[[nodiscard]] Buffer<char> inflate_mszip(std::string_view file, const ExpansionLimit& limit, const Location& where);

}  // namespace vbproc::x
