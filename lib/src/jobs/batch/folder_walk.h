#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace vbproc {

struct WalkRules {
    bool takes_raw = false;                      ///< A source layout is given, so .raw and .bin are meshes.
    std::vector<std::filesystem::path> skipped;  ///< Output folders; the folder that is walked is never skipped.
    std::function<bool(const std::filesystem::path&)> takes;  ///< If given, it alone says which files are wanted.
};

/// Asked of each file and folder, by its path below the top with `/` between the parts.
using WalkFilter = std::function<bool(std::string_view relative, bool is_folder)>;

/// The meshes under `folder`, as such paths, sorted by their bytes. Dumps are no meshes. Links are followed, but no
/// folder is entered twice. A folder below that cannot be listed is returned as if it were a mesh, so that it fails
/// alone. Throws Error if `folder` itself cannot be listed.
[[nodiscard]] std::vector<std::string> meshes_under(const std::filesystem::path& folder, const WalkRules& rules,
                                                    const WalkFilter& filter = {});

}  // namespace vbproc
