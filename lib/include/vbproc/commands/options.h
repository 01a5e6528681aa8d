// The groups of options that mean the same in every command that has them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "vbproc/prepare.h"

namespace vbproc {

struct StateOptions {
    std::vector<std::filesystem::path> files;  ///< Later ones win.
    std::vector<std::string> overrides;        ///< `PATH=VALUE`, applied last.
    bool fit = false;                          ///< Replaces view and projection by a camera that frames the mesh.
};

/// The arguments of the ProcessVertices call. Each one that is given wins over the state's `process` section.
struct CallOptions {
    std::optional<std::string> dest_fvf;
    std::optional<std::uint32_t> src_start;
    std::optional<std::uint32_t> count;
    std::optional<std::uint32_t> dest_index;
    std::optional<std::filesystem::path> dest;  ///< A dump of the destination's earlier contents.
    bool no_copy_data = false;
};

/// How to read a mesh. All but `preparation` are for raw buffers.
struct SourceOptions {
    std::optional<std::string> fvf;
    std::optional<std::filesystem::path> declaration;
    std::optional<std::uint32_t> stride;
    std::uint64_t offset = 0;
    std::optional<std::filesystem::path> indices;
    std::optional<std::uint32_t> index_size;  ///< 16 or 32; also the width of the indices that are written.
    Preparation preparation;
};

enum class ReportFormat : std::uint8_t { text, json, junit, sarif };

struct ReportOptions {
    ReportFormat format = ReportFormat::text;
    std::optional<std::filesystem::path> file;  ///< Empty for the console.
    bool strict = false;                        ///< Warnings become errors.
    std::vector<std::string> ignored;           ///< Ids of rules whose findings are dropped, unless they are errors.
    bool force = false;  ///< Any output of the command may replace a mesh or a state that is not an input.
};

}  // namespace vbproc
