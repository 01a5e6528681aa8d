#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "vbproc/finding.h"
#include "vbproc/mesh.h"

namespace vbproc::test {

/// The Error that `action` throws; an Error whose message is "nothing was thrown" if it throws none.
[[nodiscard]] Error error_from(const std::function<void()>& action);

[[nodiscard]] std::vector<std::string> rule_ids(const Findings& findings);

/// A mesh of these 32-bit words; `word` spells one that is not a float.
[[nodiscard]] Mesh mesh_of(const VertexLayout& layout, const std::vector<float>& words);
[[nodiscard]] float word(std::uint32_t bits);

/// One element of one vertex, as `read_element` gives it. Throws if the mesh has no such element.
[[nodiscard]] Vec4 element_of(const Mesh& mesh, std::size_t vertex, DeclUsage usage, std::uint32_t usage_index = 0);

/// A new folder that is removed with all in it at the end of the scope.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Makes the folders on the way, and returns the file's path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view contents) const;

private:
    std::filesystem::path path_;
};

}  // namespace vbproc::test
