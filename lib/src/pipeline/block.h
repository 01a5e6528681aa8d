// The working memory of the stages: a few vertices, transposed so that each component is a row of floats.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "pipeline/program.h"
#include "vbproc/clip.h"

namespace vbproc {

/// Large enough to hide each stage's set-up, and small enough for the rows in use to stay in the first-level cache.
inline constexpr std::size_t block_size = 128;
/// Floats in the widest vector.
inline constexpr std::size_t max_lanes = 16;
/// Stages load 16 bytes of an element, even if it has only 4.
inline constexpr std::size_t source_overread = 12;

/// The extra vector lets a fill start anywhere, and keeps rows from sharing cache sets.
struct alignas(64) Row : std::array<float, block_size + max_lanes> {};
using Rows3 = std::array<Row, 3>;
using Rows4 = std::array<Row, 4>;

/// ClipTotals for each lane, so that blocks need no reduction.
struct alignas(64) LaneTotals {
    std::array<std::array<float, max_lanes>, 2> low;
    std::array<std::array<float, max_lanes>, 2> high;
    std::array<std::int32_t, max_lanes> any;
    std::array<std::int32_t, max_lanes> all;
};

/// What the light in hand does to each vertex.
struct LightRows {
    Rows3 to_light;
    Row strength;  ///< Attenuation times cone.
    Row lit;       ///< `strength` where N·L > 0, else 0.
    Row n_dot_h;
    // Only for watching.
    Row distance;
    Row attenuation;
    Row cone_cosine;
    Row cone;
    Row n_dot_l;
    Row diffuse_factor;
    Row specular_factor;
};

struct MaterialRows {
    std::array<Rows4, 4> colors;  ///< In the order of Material's.
    Row power;
};

/// Rows are left uninitialised: a stage writes whole vectors, and no later stage reads past them.
struct BlockRows {
    LaneTotals totals;
    std::array<Rows4, 4> positions;  ///< By Space.
    Rows3 object_normal;
    Rows4 weights;
    Row plane_codes;  ///< Integers.
    Rows3 normal;
    Rows3 to_eye;
    std::array<Rows4, 2> vertex_colors;
    MaterialRows material;
    Rows3 ambient_sum;
    Rows3 diffuse_sum;
    Rows3 specular_sum;
    LightRows light;
    Row fog_distance;
    Row fog_factor;
    Row dwords;  ///< Colours on their way in or out.
    Row point_size;
    alignas(64) std::array<std::byte, block_size * sizeof(Vec4)> quads;  ///< Texcoords on their way out.
    std::array<BoneMatrices, 2 * max_lanes> blended;
    // Only for watching.
    Rows3 unclamped_color;
    Rows4 texcoord_input;
};

/// One step of one call to the pipeline.
struct Block {
    BlockRows& rows;

    /// All three have room for `count` rounded up to `max_lanes`; the source for `source_overread` bytes more.
    const std::byte* source = nullptr;
    std::byte* dest = nullptr;
    ClipCode* clip_codes = nullptr;
    std::size_t count = 0;
    std::size_t first_vertex = 0;  ///< In the mesh.
    /// How many vertices further on the buffers may be prefetched; 0 near their end.
    std::size_t lookahead = 0;
    bool watched = false;

    ClipTotals totals;

    // Constant rows carry over from block to block.
    const Material* uniform_material = nullptr;
    std::size_t uniform_count = 0;

    [[nodiscard]] Rows4& positions(Space space) const { return rows.positions[std::to_underlying(space)]; }
    /// The rows that stand for one of Material's four colours.
    [[nodiscard]] const Rows4& material_color(const Lighting& lighting, std::size_t color) const {
        const MaterialSource from = lighting.sources[color];
        if (from == MaterialSource::material) return rows.material.colors[color];
        return rows.vertex_colors[from == MaterialSource::color1 ? 0 : 1];
    }
};

/// Runs the stages in order, on the instruction set in use.
void run_stages(const Program& program, std::span<const Stage> stages, Block& block);

}  // namespace vbproc
