// The fixed parts of a vbd file, as they lie in it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "vbproc/mesh.h"

namespace vbproc::vbd {

/// As in PNG, the line ends show whether the file was copied as text.
inline constexpr std::array<char, 8> magic{'\x89', 'V', 'B', 'D', '\r', '\n', '\x1a', '\n'};
/// Rises only when older readers would misread a file. New facts go in new sections, which they skip.
inline constexpr std::uint32_t version = 1;
inline constexpr std::uint32_t vertex_alignment = 16;

struct Header {
    std::array<char, 8> magic = vbd::magic;
    std::uint32_t version = vbd::version;
    std::uint32_t vertex_offset = 0;
    std::uint64_t vertex_count = 0;
    std::uint32_t stride = 0;
    std::uint32_t fvf = 0;  ///< 0 if the declaration has none. It is for other programs: we go by the elements.
    std::uint32_t element_count = 0;
    std::uint32_t reserved = 0;
};

struct Element {
    std::uint32_t offset = 0;
    std::uint8_t type = 0;
    std::uint8_t usage = 0;
    std::uint8_t usage_index = 0;
    std::uint8_t reserved = 0;
};

using Tag = std::array<char, 4>;

struct SectionHead {
    Tag tag{};
    std::uint32_t reserved = 0;
    std::uint64_t size = 0;  ///< Of what follows the head.
};

inline constexpr Tag clip_tag{'C', 'L', 'I', 'P'};
inline constexpr Tag indices_tag{'I', 'N', 'D', 'X'};
inline constexpr Tag subsets_tag{'S', 'U', 'B', 'S'};
inline constexpr Tag bones_tag{'B', 'O', 'N', 'E'};
inline constexpr Tag texcoord_index_tag{'T', 'E', 'X', 'I'};
inline constexpr Tag viewport_tag{'V', 'I', 'E', 'W'};
inline constexpr Tag fog_color_tag{'F', 'O', 'G', 'C'};
inline constexpr Tag totals_tag{'T', 'O', 'T', 'L'};

/// In TEXI.
inline constexpr std::uint32_t stage_not_live = 0xffffffff;

/// Its name follows it.
struct SubsetRecord {
    std::uint64_t first_index = 0;
    std::uint64_t index_count = 0;
    std::uint32_t has_material = 0;
    Material material;
};

struct Totals {
    std::uint64_t vertex_count = 0;
    std::uint64_t index_count = 0;
    std::uint32_t has_clip_status = 0;
    ClipStatus clip_status;
};

// No padding, whose bytes would differ from run to run.
static_assert(sizeof(Header) == 40 && sizeof(Element) == 8 && sizeof(SectionHead) == 16);
static_assert(sizeof(SubsetRecord) == 88 && sizeof(Totals) == 40 && sizeof(Viewport) == 24 && sizeof(Matrix) == 64);

}  // namespace vbproc::vbd
