#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace vbproc {

/// A path with wildcards: `*`, `?` and `[a-z]` or `[!a-z]` within a name, and `**` for any number of folders.
class PathPattern {
public:
    /// `/` separates the parts.
    explicit PathPattern(std::string_view pattern);

    /// The folders before the first wildcard, or the whole path if there is none.
    [[nodiscard]] const std::filesystem::path& base() const { return base_; }
    [[nodiscard]] bool has_wildcards() const { return !parts_.empty(); }

    /// For a path below `base`: whether the file matches, or whether a file in the folder could.
    /// A pattern's extension in lower case stands for any case.
    [[nodiscard]] bool admits(std::string_view relative, bool is_folder) const;

private:
    std::filesystem::path base_;
    std::vector<std::string> parts_;
};

}  // namespace vbproc
