#include "diagnose/preview/band.h"

#include <algorithm>
#include <cmath>

namespace vbproc {
namespace {

/// Corners snap to this fraction of a sample, so that triangles which share an edge leave no gap.
constexpr std::int64_t subsamples = 256;

struct SnappedPoint {
    std::int64_t x;
    std::int64_t y;

    explicit SnappedPoint(const Corner& corner)
        : x(std::llround(corner.x / corner.w * subsamples)), y(std::llround(corner.y / corner.w * subsamples)) {}
};

/// `divisor` must be positive.
std::int64_t divide_down(std::int64_t value, std::int64_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

std::int64_t divide_up(std::int64_t value, std::int64_t divisor) {
    return -divide_down(-value, divisor);
}

/// Twice the area between an edge and a sample; positive inside the triangle.
struct Edge {
    std::int64_t per_column;
    std::int64_t per_row;
    std::int64_t at_origin;

    Edge(const SnappedPoint& from, const SnappedPoint& to, std::int64_t sign)
        : per_column((from.y - to.y) * subsamples * sign),
          per_row((to.x - from.x) * subsamples * sign),
          at_origin((from.x * to.y - from.y * to.x) * sign) {}

    [[nodiscard]] std::int64_t at(std::int64_t x, std::int64_t y) const {
        return at_origin + per_column * x + per_row * y;
    }

    /// Narrows the columns `first` to `last` of row `y` to those on the inner side.
    void narrow(std::int64_t y, std::int64_t& first, std::int64_t& last) const {
        const bool top_or_left = per_column > 0 || (per_column == 0 && per_row > 0);
        const std::int64_t slack = at(0, y) - (top_or_left ? 0 : 1);
        if (per_column > 0) {
            first = std::max(first, divide_up(-slack, per_column));
        } else if (per_column < 0) {
            last = std::min(last, divide_down(slack, -per_column));
        } else if (slack < 0) {
            last = first - 1;
        }
    }
};

/// `shares` are each corner's part of a sample on the screen; the result is corrected for perspective.
Corner::Varyings interpolate(const std::array<const Corner*, 3>& corners, const std::array<double, 3>& shares) {
    const std::array weights{shares[0] / corners[0]->w, shares[1] / corners[1]->w, shares[2] / corners[2]->w};
    const double total = weights[0] + weights[1] + weights[2];
    const auto second = static_cast<float>(weights[1] / total);
    const auto third = static_cast<float>(weights[2] / total);
    Corner::Varyings values = corners[0]->varyings;
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] += second * (corners[1]->varyings[i] - values[i]) + third * (corners[2]->varyings[i] - values[i]);
    }
    return values;
}

std::int64_t whole_above(double value) {
    return static_cast<std::int64_t>(std::ceil(value));
}

}  // namespace

Band::Band(const Scene& scene, std::int64_t top, std::int64_t bottom)
    : scene_(scene), top_(top), area_(scene.scissor()), samples_((bottom - top) * area_.right) {
    area_.top = std::max(area_.top, top);
    area_.bottom = bottom;
}

Band::Sample* Band::claim(std::int64_t x, std::int64_t y, double depth) {
    Sample& sample = samples_[(y - top_) * width() + x];
    const auto rounded = static_cast<float>(depth);
    if (rounded > sample.depth) return nullptr;
    sample.depth = rounded;
    return &sample;
}

void Band::draw_triangle(const Corner& a, const Corner& b, const Corner& c) {
    const SnappedPoint p{a};
    const SnappedPoint q{b};
    const SnappedPoint r{c};
    const std::int64_t signed_area = (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
    if (signed_area == 0) return;
    const std::int64_t sign = signed_area > 0 ? 1 : -1;
    const std::array edges{Edge{q, r, sign}, Edge{r, p, sign}, Edge{p, q, sign}};
    const double per_area = 1 / static_cast<double>(signed_area * sign);
    const std::array depths{a.z / a.w, b.z / b.w, c.z / c.w};

    const std::int64_t last_row = std::min(area_.bottom - 1, divide_down(std::max({p.y, q.y, r.y}), subsamples));
    for (std::int64_t y = std::max(area_.top, divide_up(std::min({p.y, q.y, r.y}), subsamples)); y <= last_row; ++y) {
        std::int64_t first = area_.left;
        std::int64_t last = area_.right - 1;
        for (const Edge& edge : edges) edge.narrow(y, first, last);
        for (std::int64_t x = first; x <= last; ++x) {
            const auto share = [&](std::size_t i) { return static_cast<double>(edges[i].at(x, y)) * per_area; };
            const std::array shares{share(0), share(1), share(2)};
            const double depth = shares[0] * depths[0] + shares[1] * depths[1] + shares[2] * depths[2];
            if (Sample* sample = claim(x, y, depth)) sample->color = scene_.shade(interpolate({&a, &b, &c}, shares));
        }
    }
}

void Band::draw_line(const Corner& from, const Corner& to) {
    const std::array start{from.x / from.w, from.y / from.w};
    const std::array run{to.x / to.w - start[0], to.y / to.w - start[1]};
    const double steps = std::ceil(std::max({std::abs(run[0]), std::abs(run[1]), 1.0}));
    const double side = scene_.samples();

    // Only the steps near this band are taken.
    double first = 0;
    double last = steps;
    const auto keep_between = [&](std::size_t axis, std::int64_t low, std::int64_t high) {
        const double per_step = run[axis] == 0 ? 1e-30 : run[axis] / steps;
        const double enters = (static_cast<double>(low) - side - start[axis]) / per_step;
        const double leaves = (static_cast<double>(high) + side - start[axis]) / per_step;
        first = std::max(first, std::min(enters, leaves));
        last = std::min(last, std::max(enters, leaves));
    };
    keep_between(0, area_.left, area_.right);
    keep_between(1, area_.top, area_.bottom);
    if (first > last) return;

    for (std::int64_t step = whole_above(first); step <= -whole_above(-last); ++step) {
        const double on_screen = static_cast<double>(step) / steps;
        draw_square(mix(from, to, on_screen * from.w / (on_screen * from.w + (1 - on_screen) * to.w)), side);
    }
}

void Band::draw_square(const Corner& centre, double side) {
    const double left = centre.x / centre.w - side / 2;
    const double top = centre.y / centre.w - side / 2;
    const std::int64_t right = std::min(area_.right, whole_above(left + side));
    const std::int64_t bottom = std::min(area_.bottom, whole_above(top + side));
    for (std::int64_t y = std::max(area_.top, whole_above(top)); y < bottom; ++y) {
        for (std::int64_t x = std::max(area_.left, whole_above(left)); x < right; ++x) {
            if (Sample* sample = claim(x, y, centre.z / centre.w)) sample->color = scene_.shade(centre.varyings);
        }
    }
}

}  // namespace vbproc
