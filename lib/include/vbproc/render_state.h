#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vbproc/color.h"
#include "vbproc/error.h"
#include "vbproc/fvf.h"
#include "vbproc/matrix.h"

namespace vbproc {

inline constexpr std::size_t max_stages = 8;
inline constexpr std::size_t max_world_matrices = 256;
inline constexpr std::size_t max_clip_planes = 6;
inline constexpr std::size_t max_lights = 256;

// The enums have Direct3D's numbers.
enum class FogMode : std::uint32_t { none, exp, exp2, linear };
enum class MaterialSource : std::uint32_t { material, color1, color2 };
enum class VertexBlend : std::uint32_t { disable, weights1, weights2, weights3, tweening = 255, weights0 = 256 };
/// A light of any other number is skipped.
enum class LightType : std::uint32_t { point = 1, spot = 2, directional = 3 };
/// The high half of D3DTSS_TEXCOORDINDEX.
enum class TexGen : std::uint32_t { passthru, normal, position, reflection, sphere_map };

/// Laid out as D3DVIEWPORT9.
struct Viewport {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t width = 640;
    std::uint32_t height = 480;
    float min_z = 0;
    float max_z = 1;

    bool operator==(const Viewport&) const = default;
};

/// Laid out as D3DMATERIAL9.
struct Material {
    Color diffuse{};
    Color ambient{};
    Color specular{};
    Color emissive{};
    float power = 0;

    bool operator==(const Material&) const = default;
};

/// What lights a mesh when neither it nor the state has a material.
inline constexpr Material white_material{.diffuse = {1, 1, 1, 1}, .ambient = {1, 1, 1, 1}};

/// D3DLIGHT9, and whether LightEnable has switched it on.
struct Light {
    LightType type{};
    Color diffuse{};
    Color specular{};
    Color ambient{};
    Vec3 position{};
    Vec3 direction{};
    float range = 0;
    float falloff = 0;
    float attenuation0 = 0;
    float attenuation1 = 0;
    float attenuation2 = 0;
    float theta = 0;
    float phi = 0;
    bool enabled = true;

    /// Whether the pipeline evaluates it.
    [[nodiscard]] bool active() const { return enabled && type >= LightType::point && type <= LightType::directional; }
    bool operator==(const Light&) const = default;
};

struct TextureStage {
    static constexpr std::uint32_t projected = 0x100;

    std::optional<std::uint32_t> texcoord_index;  ///< D3DTSS_TEXCOORDINDEX; empty for the stage's own number.
    std::uint32_t transform_flags = 0;            ///< D3DTSS_TEXTURETRANSFORMFLAGS.
    bool has_texture = true;
    bool disabled = false;  ///< D3DTSS_COLOROP is DISABLE, which ends the chain.

    [[nodiscard]] TexGen texgen() const { return static_cast<TexGen>(texcoord_index.value_or(0) >> 16); }
    [[nodiscard]] std::uint32_t input_set(std::size_t own_number) const {
        return texcoord_index.value_or(static_cast<std::uint32_t>(own_number)) & 0xffff;
    }
    /// How many numbers the texture transform writes; 0 if it is off.
    [[nodiscard]] std::uint32_t transform_count() const {
        return (transform_flags & 0xff) <= 4 ? transform_flags & 0xff : 0;
    }
    bool operator==(const TextureStage&) const = default;
};

struct FogState {
    bool enabled = false;
    FogMode vertex_mode = FogMode::none;
    FogMode table_mode = FogMode::none;
    bool range_based = false;
    float start = 0;
    float end = 1;
    float density = 1;
    PackedColor color = 0;

    bool operator==(const FogState&) const = default;
};

struct PointState {
    bool scale_enabled = false;
    float size = 1;
    float size_min = 1;
    float size_max = 64;
    float scale_a = 1;
    float scale_b = 0;
    float scale_c = 0;

    bool operator==(const PointState&) const = default;
};

/// The arguments of the ProcessVertices call.
struct CallSettings {
    static constexpr std::uint32_t do_not_copy_data = 1;

    std::optional<Fvf> dest_fvf;  ///< Empty to derive it.
    std::uint32_t flags = 0;
    std::uint32_t src_start = 0;
    std::optional<std::uint32_t> count;  ///< Empty for the rest of the mesh.
    std::uint32_t dest_index = 0;

    [[nodiscard]] bool copying() const { return (flags & do_not_copy_data) == 0; }
    bool operator==(const CallSettings&) const = default;
};

/// All of a device's state that touches vertices. The defaults are the device's.
struct RenderState {
    std::vector<Matrix> worlds;  ///< Those past the end are the identity.
    Matrix view;
    Matrix projection;
    std::array<Matrix, max_stages> texture_matrices{};
    Viewport viewport;

    bool lighting = true;
    bool specular_enabled = false;
    bool local_viewer = true;
    bool normalize_normals = false;
    bool color_vertex = true;
    PackedColor ambient = 0;
    MaterialSource diffuse_source = MaterialSource::color1;
    MaterialSource specular_source = MaterialSource::color2;
    MaterialSource ambient_source = MaterialSource::material;
    MaterialSource emissive_source = MaterialSource::material;
    std::optional<Material> material;  ///< Empty for the mesh's own, or else `white_material`.
    std::vector<Light> lights;

    bool clipping = true;
    std::uint32_t clip_plane_mask = 0;
    std::array<Vec4, max_clip_planes> clip_planes{};

    VertexBlend vertex_blend = VertexBlend::disable;
    bool indexed_blend = false;
    float tween_factor = 0;

    FogState fog;
    PointState point;
    std::vector<TextureStage> stages;
    CallSettings call;

    /// Where each setting that is not a default was written, by its path in the state file's own spelling:
    /// "render_states.LIGHTING", "lights.1", "lights.1.range", "texture_stages.0.TEXCOORDINDEX", "transforms.world",
    /// "transforms.world1", "clip_planes.0", "material.diffuse", "process.dest_fvf".
    std::map<std::string, Location, std::less<>> origins;

    [[nodiscard]] Matrix world(std::size_t index = 0) const { return index < worlds.size() ? worlds[index] : Matrix{}; }
    /// An empty Location for a setting that has its default.
    [[nodiscard]] Location origin(std::string_view path) const {
        const auto found = origins.find(path);
        return found == origins.end() ? Location{} : found->second;
    }
    /// Whether the stage is listed, has a texture, and comes before the end of the chain.
    [[nodiscard]] bool stage_is_live(std::size_t stage) const {
        for (std::size_t earlier = 0; earlier <= stage; ++earlier) {
            if (earlier >= stages.size() || stages[earlier].disabled) return false;
        }
        return stages[stage].has_texture;
    }
};

}  // namespace vbproc
