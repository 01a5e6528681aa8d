// What a glTF file demands of its reader. Each function throws Error if we cannot meet it.
#pragma once

#include <string_view>

#include "io/json/node.h"

namespace vbproc::gltf {

void require_version(std::string_view version, const Location& where);
void require_version(const JsonNode& asset);
void require_extensions(const JsonNode& extensions_required);

}  // namespace vbproc::gltf
