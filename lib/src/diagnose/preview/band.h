#pragma once

#include <cstdint>
#include <vector>

#include "diagnose/preview/scene.h"

namespace vbproc {

/// Some whole rows of samples, with their depths. One thread draws a band, in the mesh's order, so the picture does
/// not depend on the number of threads. Corners must have been clipped.
class Band {
public:
    struct Sample {
        static constexpr float empty = 2;

        Vec3 color{};
        float depth = empty;

        [[nodiscard]] bool covered() const { return depth != empty; }
    };

    Band(const Scene& scene, std::int64_t top, std::int64_t bottom);

    /// Fills by the top-left rule, whichever way the triangle is wound.
    void draw_triangle(const Corner& a, const Corner& b, const Corner& c);
    void draw_line(const Corner& from, const Corner& to);
    void draw_square(const Corner& centre, double side);

    [[nodiscard]] std::int64_t width() const { return area_.right; }
    [[nodiscard]] std::int64_t height() const { return area_.bottom - top_; }
    /// `row` counts from the band's top.
    [[nodiscard]] const Sample& at(std::int64_t column, std::int64_t row) const {
        return samples_[row * width() + column];
    }

private:
    /// The sample, if `depth` passes D3DCMP_LESSEQUAL there; it has then taken that depth.
    [[nodiscard]] Sample* claim(std::int64_t x, std::int64_t y, double depth);

    const Scene& scene_;
    std::int64_t top_;
    SampleRect area_;  ///< What may be drawn on.
    std::vector<Sample> samples_;
};

}  // namespace vbproc
