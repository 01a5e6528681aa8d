#pragma once

#include "core/json_value.h"

namespace vbproc {

/// A JSON Schema (draft 7) of state files. It offers the usual spellings, and lets pass all that the reader takes.
[[nodiscard]] JsonValue state_schema();

}  // namespace vbproc
