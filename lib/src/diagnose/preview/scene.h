#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "diagnose/preview/corner.h"
#include "vbproc/preview.h"

namespace vbproc {

/// Samples from `left` and `top` up to, and not including, `right` and `bottom`.
struct SampleRect {
    std::int64_t left = 0;
    std::int64_t top = 0;
    std::int64_t right = 0;
    std::int64_t bottom = 0;
};

/// A dump as the picture sees it. It refers to the dump.
class Scene {
public:
    /// Throws Error as `draw_preview` does.
    Scene(const Mesh& dump, const PreviewStyle& style);

    [[nodiscard]] PictureSize size() const { return size_; }
    /// Along one side of a pixel.
    [[nodiscard]] std::uint32_t samples() const { return samples_; }
    /// The viewport, outside of which nothing is drawn.
    [[nodiscard]] SampleRect scissor() const;

    /// Only x, y, z and w.
    [[nodiscard]] Corner position(std::size_t vertex) const;
    [[nodiscard]] Corner corner(std::size_t vertex) const;
    /// In samples.
    [[nodiscard]] double point_size(std::size_t vertex) const;
    /// The bits of the user planes that hide the vertex.
    [[nodiscard]] ClipCode hidden_by(std::size_t vertex) const;

    /// Whether the vertices' colours tell nothing of the shape: there are none, or all are black.
    [[nodiscard]] bool colorless() const { return colorless_; }
    /// The colour of a sample that has these values.
    [[nodiscard]] Vec3 shade(const Corner::Varyings& varyings) const;

private:
    [[nodiscard]] const std::byte* bytes_of(std::size_t vertex) const {
        return &dump_.vertices[vertex * dump_.info.layout.stride];
    }
    [[nodiscard]] bool all_black() const;

    const Mesh& dump_;
    const VertexElement* position_;
    const VertexElement* diffuse_;
    const VertexElement* specular_;
    const VertexElement* psize_;
    const VertexElement* checker_;
    Viewport viewport_;
    PictureSize size_;
    std::uint32_t samples_;
    std::array<double, 2> scale_{};  ///< Samples for each pixel of the render target.
    std::optional<Color> fog_color_;
    bool colorless_ = false;
};

}  // namespace vbproc
