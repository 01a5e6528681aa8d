// Telling from a call's name which API and interface it belongs to.
#pragma once

#include <string_view>

#include "capture/model/world.h"
#include "capture/reader/call.h"

namespace vbproc::capture {

[[nodiscard]] bool is_direct3d9(const Signature& signature);
/// For a call that is not Direct3D 9's: "OpenGL", "Direct3D 11", ...; empty if the name does not tell.
[[nodiscard]] std::string_view other_api_of(const Signature& signature);
/// For a call that is Direct3D 9's.
[[nodiscard]] Interface interface_of(const Signature& signature);

}  // namespace vbproc::capture
