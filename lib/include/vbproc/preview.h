#pragma once

#include <cstdint>
#include <optional>

#include "vbproc/buffer.h"
#include "vbproc/mesh.h"
#include "vbproc/sink.h"

namespace vbproc {

inline constexpr std::uint32_t max_picture_side = 16384;

struct PictureSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

struct PreviewStyle {
    /// Left out, a pixel of the picture is a pixel of the render target, up to the viewport's far corner.
    std::optional<PictureSize> size;
    bool wireframe = false;
    bool smooth = false;                       ///< Averages 3x3 samples for each pixel.
    std::optional<std::uint32_t> checker_set;  ///< The texcoord set to lay a checker on, 8 squares to a unit.
};

struct Picture {
    PictureSize size;
    Buffer<std::uint8_t> pixels;  ///< Red, green and blue, in rows from the top.
    std::uint64_t covered_pixels = 0;
    /// The vertices were all black or had no colour, so slopes were tinted to show the shape.
    bool relief = false;
};

/// Draws a dump's triangles, or its points if it has none, as Direct3D would with a depth buffer and no culling:
/// clipped, Gouraud-shaded, with SPECULAR added and fog mixed in. Alpha is ignored.
/// Throws Error if `dump` is not XYZRHW, lacks the checker's set, or the size is out of range.
[[nodiscard]] Picture draw_preview(const Mesh& dump, const PreviewStyle& style);

void write_png(const Picture& picture, Sink& out);

}  // namespace vbproc
