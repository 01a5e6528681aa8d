// What `inspect` says of a mesh or a dump.
#pragma once

#include <string>

#include "core/json_value.h"
#include "jobs/inspect/survey.h"

namespace vbproc {

/// The rows under the report's first line.
[[nodiscard]] std::string description_text(const MeshStream& mesh, const Survey& survey);

[[nodiscard]] JsonValue description_json(const MeshStream& mesh, const Survey& survey);

}  // namespace vbproc
