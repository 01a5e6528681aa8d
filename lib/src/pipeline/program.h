// A state boiled down to constants and a list of stages. The SIMD stages read nothing else.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "vbproc/plan.h"

namespace vbproc {

/// Where a stage finds positions. All but `source` are rows of the block.
enum class Space : std::uint8_t { object, world, camera, clip, source };

enum class StageKind : std::uint8_t {
    fetch,  ///< Position and normal into rows, tweened.
    blend_weights,
    blend,      ///< The argument is the Space to fill: world, or camera with its normal.
    transform,  ///< The argument is the Space to fill.
    user_planes,
    project,
    pass_position,  ///< Of a pretransformed source.
    transform_normal,
    normalize_normal,
    eye,
    vertex_color,    ///< The argument is 0 for diffuse and 1 for specular.
    begin_lighting,  ///< The argument is a DiffuseFrom.
    light,           ///< The argument is an index into `lights`.
    write_diffuse,   ///< The argument is a DiffuseFrom.
    fog,
    write_specular,
    point_size,
    texcoords,  ///< The argument is an index into `generated_sets`.
    copy,
    reduce_totals,  ///< Once, after the last block.
};

/// Directional lights with no highlight, the commonest kind, cost less than the rows that would carry their sum.
/// Where there are no others, the stage that writes the colour adds them up itself.
enum class DiffuseFrom : std::uint8_t {
    light_stages,
    normal_rows,
    source_normals,  ///< It transforms them too.
};

struct Stage {
    StageKind kind;
    std::uint8_t argument = 0;
};

/// Byte offsets in a source vertex, whose elements have the types of `plain_layout`.
struct SourceOffsets {
    std::uint32_t stride = 0;
    std::uint32_t position = 0;
    std::optional<std::uint32_t> normal;
    std::optional<std::uint32_t> psize;
    std::array<std::optional<std::uint32_t>, 2> colors;
};

/// Byte offsets in a destination vertex, for the elements that are generated. The position is at 0.
struct DestOffsets {
    std::uint32_t stride = 0;
    std::optional<std::uint32_t> psize;
    std::optional<std::uint32_t> diffuse;
    std::optional<std::uint32_t> specular;
};

struct Tweening {
    float factor = 0;
    std::optional<std::uint32_t> position1;
    std::optional<std::uint32_t> normal1;
};

/// All that is blended for one world matrix, so that a few whole vectors blend it. The w column comes last because
/// it is seldom needed: x, y and z of the 4 rows, then the 3x3 for normals, then w of the 4 rows.
struct alignas(64) BoneMatrices {
    static constexpr std::size_t normal_start = 12;
    static constexpr std::size_t w_start = 21;

    std::array<float, 32> values;
};

/// How many of a BoneMatrices' floats have to be blended.
enum class BoneShape : std::uint8_t {
    rigid = BoneMatrices::normal_start,  ///< As in most skeletons: normals go through the position's own 3x3.
    affine = BoneMatrices::w_start,
    projective = BoneMatrices::w_start + 4,
};

struct Blending {
    std::uint32_t terms = 0;  ///< Matrices for each vertex; 0 without blending.
    std::uint32_t weights_offset = 0;
    std::uint32_t weights_read = 0;  ///< Fewer than `terms`.
    std::optional<std::uint32_t> indices_offset;
    BoneShape shape = BoneShape::rigid;  ///< The widest in either table.
    std::vector<BoneMatrices> to_world;
    std::vector<BoneMatrices> to_camera;
};

/// From space `from` to the space that it is stored under.
struct Transform {
    Space from = Space::source;
    Matrix matrix;
};

struct ScreenMapping {
    Vec3 scale{};
    Vec3 offset{};
    Vec3 low{};  ///< The viewport's corners, for pretransformed vertices.
    Vec3 high{};
};

struct UserPlane {
    Vec4 equation;
    ClipCode bit;
};

/// An active light, in camera space.
struct CameraLight {
    std::size_t index = 0;  ///< In RenderState::lights.
    Light light;            ///< With `position` and unit `direction` transformed.
    Vec3 backward{};        ///< Against `direction`: L, for a directional light.
    float cos_inner = 0;
    float cos_outer = 0;
    bool adds_ambient = false;  ///< A directional light's is part of `Lighting::ambient`.
    bool adds_specular = false;
};

struct Lighting {
    Vec3 ambient{};
    bool ambient_varies = false;
    bool specular = false;
    std::vector<CameraLight> lights;
    /// For diffuse, ambient, specular and emissive, as in Material. A vertex colour is named only if there is one.
    std::array<MaterialSource, 4> sources{};
    std::vector<Material> materials;  ///< The last one serves where `runs` names none.
    std::vector<MaterialRun> runs;    ///< With `subset` an index into `materials`.
};

struct GeneratedSet {
    std::size_t number = 0;  ///< In OutputPlan::sets.
    PlannedSet plan;
    std::uint32_t input_offset = 0;
    std::uint32_t input_size = 0;  ///< In floats; 0 for a set that the source lacks.
    std::uint32_t dest_offset = 0;
    Matrix matrix;
};

/// Up to 16 bytes of each vertex.
struct Copy {
    std::optional<std::uint32_t> from;  ///< Empty for zeros.
    std::uint32_t to = 0;
    std::uint32_t bytes = 0;
};

struct Program {
    SourceOffsets source;
    DestOffsets dest;
    bool pretransformed = false;
    std::optional<Tweening> tweening;
    Blending blending;
    std::array<Transform, 4> transforms;  ///< By Space.
    Matrix normal_matrix;
    bool normalize_normals = false;
    bool local_viewer = true;
    bool clipping = true;
    std::vector<UserPlane> user_planes;
    ScreenMapping screen;
    std::optional<Lighting> lighting;
    std::optional<FogState> fog;
    PointState point;
    float viewport_height = 0;
    std::vector<GeneratedSet> generated_sets;
    std::vector<Copy> copies;

    [[nodiscard]] const Transform& transform_to(Space space) const { return transforms[std::to_underlying(space)]; }
};

/// `source` must have the types of `plain_layout`, and `dest` must be compatible with `plan`.
[[nodiscard]] Program compile(const VertexLayout& source, const RenderState& state, const OutputPlan& plan, Fvf dest);

/// Lets a program whose state has no material light each run with its subset's own.
void use_subset_materials(Lighting& lighting, std::span<const Subset> subsets, std::vector<MaterialRun> runs);

enum class StageSelection : std::uint8_t {
    needed,  ///< Only those that the destination depends on.
    all,     ///< Also those that fill rows which are merely of interest.
};

[[nodiscard]] std::vector<Stage> list_stages(const Program& program, StageSelection selection);

}  // namespace vbproc
