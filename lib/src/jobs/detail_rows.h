// The labelled rows under the first line of a report on one mesh.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "vbproc/matrix.h"
#include "vbproc/mesh.h"

namespace vbproc {

[[nodiscard]] std::string detail_row(std::string_view label, std::string_view value);

/// "0x144 XYZRHW|DIFFUSE|TEX1".
[[nodiscard]] std::string code_and_flags(Fvf fvf);

/// "stage 0 reads set 0, stage 1 reads set 1"; empty if no stage is live.
[[nodiscard]] std::string stage_words(const TexcoordIndices& indices);

/// Both matrices, as a state file takes them.
[[nodiscard]] std::string camera_rows(const Matrix& view, const Matrix& projection);

/// The index buffer that --write-indices made.
[[nodiscard]] std::string indices_row(const std::filesystem::path& file, std::size_t count, std::uint32_t bits);

/// Each one's range of the index list.
[[nodiscard]] std::string subset_rows(std::span<const Subset> subsets);

}  // namespace vbproc
