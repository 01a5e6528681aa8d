#pragma once

#include <filesystem>
#include <vector>

namespace vbproc {

struct DumpPair {
    std::filesystem::path a;
    std::filesystem::path b;
    bool has_a = true;  ///< Else `a` is where the file would be.
    bool has_b = true;
};

/// Whether the file lies among dumps but holds no vertices that can be read: an index buffer, or a text dump.
[[nodiscard]] bool is_compared_as_bytes(const std::filesystem::path& file);

/// The dumps under two folders, sorted by path. Those with the same path are a pair; so are two that are left over and
/// differ only in their format. Throws Error if a folder cannot be read.
[[nodiscard]] std::vector<DumpPair> pair_dumps(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace vbproc
