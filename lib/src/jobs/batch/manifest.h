#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "vbproc/error.h"

namespace vbproc {

struct LocatedText {
    std::string text;
    Location location;
};

struct ManifestJob {
    std::vector<LocatedText> patterns;  ///< Relative to the manifest's folder; the paths below include that folder.
    std::vector<std::filesystem::path> states;
    std::optional<LocatedText> dest_fvf;
    std::optional<std::filesystem::path> out_dir;
};

/// Throws Error with the line and column.
[[nodiscard]] std::vector<ManifestJob> read_manifest(const std::filesystem::path& file);

/// The paths of an `@list`, one on each line. Throws Error.
[[nodiscard]] std::vector<std::filesystem::path> read_path_list(const std::filesystem::path& file);

}  // namespace vbproc
