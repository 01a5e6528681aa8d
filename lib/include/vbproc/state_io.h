#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "vbproc/finding.h"
#include "vbproc/render_state.h"
#include "vbproc/vertex_layout.h"

namespace vbproc {

/// Merges the files in order, then the `PATH=VALUE` overrides, over the device's defaults. Values that were read but
/// look like slips are added to `warnings`. Throws Error with the file, line and column.
[[nodiscard]] RenderState read_state(std::span<const std::filesystem::path> files,
                                     std::span<const std::string> overrides, Findings& warnings);

/// As `read_state` on one file, called `name`, that holds `text`.
[[nodiscard]] RenderState parse_state(const std::string& text, const std::string& name, Findings& warnings);

/// Reads a JSON list of D3DVERTEXELEMENT9s. The stride is the end of the last element. Throws Error.
[[nodiscard]] VertexLayout read_declaration(const std::filesystem::path& file);

}  // namespace vbproc
