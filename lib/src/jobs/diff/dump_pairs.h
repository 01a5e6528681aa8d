#pragma once

#include <filesystem>
#include <vector>

namespace vbproc {

struct DumpPair {
    std::filesystem::path a;
    std::filesystem::path b;
    bool has_a = true;  ///< Else `a` is where the file would be.
    bool has_b = true;
    bool as_bytes = false;  ///< Index buffers and text dumps lie among dumps, but cannot be read as vertices.
};

/// The dumps under two folders, sorted by path. Those with the same path are a pair; so are two that are left over and
/// differ only in their format. Throws Error if a folder cannot be read.
[[nodiscard]] std::vector<DumpPair> pair_dumps(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace vbproc
