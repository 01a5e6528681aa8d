#include "support/helpers.h"

#include <algorithm>
#include <bit>
#include <fstream>
#include <random>

namespace vbproc::test {

Error error_from(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error;
    }
    return Error{"nothing was thrown"};
}

std::vector<std::string> rule_ids(const Findings& findings) {
    std::vector<std::string> ids;
    for (const Finding& finding : findings) ids.emplace_back(finding.rule->id);
    return ids;
}

Mesh mesh_of(const VertexLayout& layout, const std::vector<float>& words) {
    const auto bytes = std::as_bytes(std::span{words});
    return {.info = {.layout = layout}, .vertices = {bytes.begin(), bytes.end()}};
}

float word(std::uint32_t bits) {
    return std::bit_cast<float>(bits);
}

Vec4 element_of(const Mesh& mesh, std::size_t vertex, DeclUsage usage, std::uint32_t usage_index) {
    const VertexElement* element = mesh.info.layout.find(usage, usage_index);
    if (!element) throw std::out_of_range("the mesh has no such element");
    return read_element(*element, &mesh.vertices.at(vertex * mesh.info.layout.stride));
}

ScratchFolder::ScratchFolder() {
    do {
        path_ = std::filesystem::temp_directory_path() / ("vbproc-test-" + std::to_string(std::random_device{}()));
    } while (!std::filesystem::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name, std::string_view contents) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << contents;
    return file;
}

}  // namespace vbproc::test
