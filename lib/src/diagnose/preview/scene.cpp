#include "diagnose/preview/scene.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/bytes.h"
#include "core/words.h"

namespace vbproc {
namespace {

const VertexElement* require_screen_position(const VertexLayout& layout) {
    if (!layout.pretransformed()) throw Error{"only processed vertices can be drawn, and these are not XYZRHW"};
    return layout.position();
}

const VertexElement* require_checker_set(const VertexLayout& layout, std::optional<std::uint32_t> wanted) {
    if (!wanted) return nullptr;
    std::vector<std::string> sets;
    for (const VertexElement& element : layout.elements) {
        if (element.usage != DeclUsage::texcoord) continue;
        if (element.usage_index == *wanted) return &element;
        sets.push_back(std::to_string(element.usage_index));
    }
    throw Error{fmt::format("the processed vertices have no texcoord set {} for the checker", *wanted),
                {},
                sets.empty() ? "they have no set at all" : "choose set " + listed(sets, "or")};
}

/// As `read_element`, with the two types that fill a dump in line.
Vec4 quick_read(const VertexElement& element, const std::byte* vertex) {
    if (element.type == DeclType::float4) return load_as<Vec4>(vertex + element.offset);
    if (element.type == DeclType::d3dcolor) return unpack_color(load_as<PackedColor>(vertex + element.offset));
    return read_element(element, vertex);
}

/// Raw and CSV dumps hold no viewport, so the default one grows to take in the vertices that are on screen.
Viewport viewport_of(const Mesh& dump) {
    if (dump.info.viewport) return *dump.info.viewport;
    constexpr float widest_likely_screen = 4096;
    Viewport viewport;
    for (std::size_t vertex = 0; vertex < dump.vertex_count(); ++vertex) {
        const Vec4 at = read_element(*dump.info.layout.position(), &dump.vertices[vertex * dump.info.layout.stride]);
        if (at[0] >= 0 && at[0] <= widest_likely_screen && at[1] >= 0 && at[1] <= widest_likely_screen) {
            viewport.width = std::max(viewport.width, static_cast<std::uint32_t>(std::ceil(at[0])));
            viewport.height = std::max(viewport.height, static_cast<std::uint32_t>(std::ceil(at[1])));
        }
    }
    return viewport;
}

PictureSize require_picture_size(std::uint64_t width, std::uint64_t height) {
    if (std::min(width, height) == 0 || std::max(width, height) > max_picture_side) {
        throw Error{fmt::format("the picture would be {}x{}, but a side must be 1 to {} pixels", width, height,
                                max_picture_side),
                    {},
                    "give a size such as --size 800x600"};
    }
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

/// A vertex of a pretransformed source has a clip code and yet a screen position, which that code does not fit.
bool is_in_clip_space(const Vec4& stored, ClipCode code) {
    if ((code & clip_bits::frustum) == 0) return false;
    const auto [x, y, z, w] = stored;
    const std::array outside{(x < -w), (x > w), (y > w), (y < -w), (z < 0), (z > w)};
    int implied = 0;
    for (std::size_t bit = 0; bit < outside.size(); ++bit) implied |= outside[bit] ? 1 << bit : 0;
    return implied == (code & clip_bits::frustum);
}

/// Squares shift from blue towards red along u and towards green along v, so that a flip or a turn shows.
Vec3 checker_color(float u, float v) {
    if (!std::isfinite(u + v)) return {1, 0, 1};
    const float across = u - std::floor(u);
    const float down = v - std::floor(v);
    if ((static_cast<int>(across * 8) + static_cast<int>(down * 8)) % 2 == 0) return {1, 1, 1};
    return {0.15F + 0.7F * across, 0.15F + 0.6F * down, 0.6F - 0.25F * (across + down)};
}

}  // namespace

Scene::Scene(const Mesh& dump, const PreviewStyle& style)
    : dump_(dump),
      position_(require_screen_position(dump.info.layout)),
      diffuse_(dump.info.layout.find(DeclUsage::color, 0)),
      specular_(dump.info.layout.find(DeclUsage::color, 1)),
      psize_(dump.info.layout.find(DeclUsage::psize)),
      checker_(require_checker_set(dump.info.layout, style.checker_set)),
      viewport_(viewport_of(dump)),
      samples_(style.smooth ? 3 : 1) {
    const std::uint64_t target_width = std::uint64_t{viewport_.x} + viewport_.width;
    const std::uint64_t target_height = std::uint64_t{viewport_.y} + viewport_.height;
    size_ = style.size ? require_picture_size(style.size->width, style.size->height)
                       : require_picture_size(target_width, target_height);
    scale_ = {size_.width * samples_ / std::max(static_cast<double>(target_width), 1.0),
              size_.height * samples_ / std::max(static_cast<double>(target_height), 1.0)};
    if (dump.info.fog_color && specular_) fog_color_ = unpack_color(*dump.info.fog_color);
    colorless_ = diffuse_ == nullptr || all_black();
    // A checker on black would not show.
    if (colorless_ && checker_) diffuse_ = nullptr;
}

bool Scene::all_black() const {
    for (std::size_t vertex = 0; vertex < dump_.vertex_count(); ++vertex) {
        if ((pack_color(quick_read(*diffuse_, bytes_of(vertex))) & 0xffffff) != 0) return false;
    }
    return true;
}

SampleRect Scene::scissor() const {
    return {std::llround(viewport_.x * scale_[0]), std::llround(viewport_.y * scale_[1]), size_.width * samples_,
            size_.height * samples_};
}

Corner Scene::position(std::size_t vertex) const {
    const Vec4 stored = quick_read(*position_, bytes_of(vertex));
    Corner at{stored[0], stored[1], stored[2], stored[3]};
    if (!dump_.clip_codes.empty() && is_in_clip_space(stored, dump_.clip_codes[vertex])) {
        at.x = viewport_.x * at.w + (at.w + at.x) * viewport_.width / 2;
        at.y = viewport_.y * at.w + (at.w - at.y) * viewport_.height / 2;
    } else {
        const double depth_range = viewport_.max_z > viewport_.min_z ? viewport_.max_z - viewport_.min_z : 0.001;
        double depth = (at.z - viewport_.min_z) / depth_range;
        // Rounding must not push a vertex on the near or far plane out of the picture.
        if (depth > -1e-4 && depth < 1 + 1e-4) depth = std::clamp(depth, 0.0, 1.0);
        // Programs that fill in screen positions themselves often leave rhw at 0.
        const double w = at.w == 0 ? 1 : 1 / at.w;
        at = {at.x * w, at.y * w, depth * w, w};
    }
    // Scaling is about the pixels' edges, which lie half a pixel before their centres.
    at.x = at.x * scale_[0] + at.w * (scale_[0] - 1) / 2;
    at.y = at.y * scale_[1] + at.w * (scale_[1] - 1) / 2;
    return at;
}

Corner Scene::corner(std::size_t vertex) const {
    const auto read = [&](const VertexElement* element, const Vec4& otherwise) {
        return element ? quick_read(*element, bytes_of(vertex)) : otherwise;
    };
    const Vec4 diffuse = read(diffuse_, {1, 1, 1, 1});
    const Vec4 specular = read(specular_, {});
    const Vec4 uv = read(checker_, {});
    Corner result = position(vertex);
    result.varyings = {diffuse[0],  diffuse[1],  diffuse[2], specular[0], specular[1],
                       specular[2], specular[3], uv[0],      uv[1]};
    return result;
}

double Scene::point_size(std::size_t vertex) const {
    constexpr double usual = 2;
    constexpr double largest = 256;
    const double pixels = psize_ ? read_element(*psize_, bytes_of(vertex))[0] * scale_[1] / samples_ : usual;
    return (pixels > 1 ? std::min(pixels, largest) : 1) * samples_;
}

ClipCode Scene::hidden_by(std::size_t vertex) const {
    return dump_.clip_codes.empty() ? 0 : dump_.clip_codes[vertex] & ~clip_bits::frustum;
}

Vec3 Scene::shade(const Corner::Varyings& varyings) const {
    const Vec3 texel =
        checker_ ? checker_color(varyings[Corner::texcoord], varyings[Corner::texcoord + 1]) : Vec3{1, 1, 1};
    const float clear = varyings[Corner::fog];
    Vec3 color{};
    for (std::size_t i = 0; i < color.size(); ++i) {
        color[i] = std::min(texel[i] * varyings[Corner::diffuse + i] + varyings[Corner::specular + i], 1.0F);
        if (fog_color_) color[i] = clear * color[i] + (1 - clear) * (*fog_color_)[i];
    }
    return color;
}

}  // namespace vbproc
