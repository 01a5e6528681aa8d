#include "compare/causes.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "compare/element_comparer.h"

namespace vbproc {
namespace {

using CauseKind = DifferenceCause::Kind;

/// Loose, since the two sides come from different programs, and far tighter than any of the mistakes.
constexpr float pixel_slack = 0.01F;
constexpr float value_slack = 1e-4F;

bool nearly(float a, float b, float slack = value_slack) {
    return a == b || std::abs(a - b) <= slack + 1e-5F * std::min(std::abs(a), std::abs(b));
}

bool projects_to(const Vec4& clip, const Vec4& screen, const Viewport& view) {
    const auto pixel = [](std::uint32_t start, std::uint32_t size, float ndc) {
        return static_cast<float>(start) + static_cast<float>(size) * (1 + ndc) / 2;
    };
    constexpr float slack = 0.5F + pixel_slack;
    return nearly(pixel(view.x, view.width, clip[0] / clip[3]), screen[0], slack) &&
           nearly(pixel(view.y, view.height, -clip[1] / clip[3]), screen[1], slack);
}

bool is_unprojected(const Vec4& clip, const Vec4& screen, const std::optional<Viewport>& viewport) {
    const float w = clip[3];
    const bool outside = std::abs(clip[0]) > w || std::abs(clip[1]) > w || clip[2] < 0 || clip[2] > w;
    if (!outside || !nearly(w * screen[3], 1)) return false;
    if (projects_to(clip, screen, viewport.value_or(Viewport{}))) return true;
    // Without the viewport only depth can confirm it, and for w = 1 any two positions would pass.
    if (viewport || nearly(w, 1) || !nearly(clip[2] / w, screen[2])) return false;
    // Depth fits both ways round. The projected side is the one that is counted in pixels.
    return std::abs(screen[0]) + std::abs(screen[1]) > std::abs(1 + clip[0] / w) + std::abs(1 - clip[1] / w);
}

std::optional<DifferenceCause> screen_cause(const Vec4& a, const Vec4& b, const std::optional<Viewport>& viewport) {
    if (is_unprojected(a, b, viewport)) return DifferenceCause{CauseKind::a_in_clip_space};
    if (is_unprojected(b, a, viewport)) return DifferenceCause{CauseKind::b_in_clip_space};
    if (!nearly(a[2], b[2]) || !nearly(a[3], b[3])) return std::nullopt;

    const auto half_step = [](float gap) { return std::abs(gap) > 0.25F ? std::copysign(0.5F, gap) : 0; };
    const float x = half_step(b[0] - a[0]);
    const float y = half_step(b[1] - a[1]);
    if (nearly(a[0] + x, b[0], pixel_slack) && nearly(a[1] + y, b[1], pixel_slack)) {
        return x == 0 && y == 0 ? std::nullopt : std::optional{DifferenceCause{CauseKind::half_pixel, x, y}};
    }
    const float sum = std::round(a[1] + b[1]) + 0.0F;  // never -0
    if (std::isfinite(sum) && nearly(a[0], b[0], pixel_slack) && nearly(sum - a[1], b[1], pixel_slack)) {
        return DifferenceCause{CauseKind::y_flipped, 0, sum};
    }
    return std::nullopt;
}

/// Whether the two differ in `component` alone, and add up to `sum` there.
bool mirrored_in(const Vec4& a, const Vec4& b, std::size_t component, float sum) {
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (nearly(a[i], b[i]) == (i == component)) return false;
    }
    return nearly(sum - a[component], b[component]);
}

}  // namespace

std::optional<DifferenceCause> CauseFinder::cause_of(const Vec4& a, const Vec4& b) const {
    if (is_packed_color(element)) {
        const auto within = [&](float x, float y) { return std::abs(x - y) <= static_cast<float>(color_steps); };
        if (std::ranges::equal(Vec4{a[2], a[1], a[0], a[3]}, b, within)) return {{CauseKind::red_blue_swapped}};
    } else if (element.usage == DeclUsage::positiont) {
        return screen_cause(a, b, viewport);
    } else if (element.usage == DeclUsage::texcoord) {
        for (const float sum : {1.0F, 0.0F}) {
            if (mirrored_in(a, b, 1, sum)) return {{CauseKind::v_flipped, 0, sum}};
        }
    } else if (element.usage == DeclUsage::position || element.usage == DeclUsage::normal) {
        if (mirrored_in(a, b, 1, 0)) return {{CauseKind::y_flipped}};
        if (mirrored_in(a, b, 2, 0)) return {{CauseKind::z_negated}};
    }
    return std::nullopt;
}

void CauseTally::add(const DifferenceCause& cause, float y) {
    add({{cause.kind, cause.x, cause.y, 1}, y, y});
}

void CauseTally::add(const Entry& entry) {
    for (Entry& known : entries_) {
        if (known.cause.kind != entry.cause.kind || known.cause.x != entry.cause.x || known.cause.y != entry.cause.y) {
            continue;
        }
        known.cause.vertex_count += entry.cause.vertex_count;
        known.low_y = std::min(known.low_y, entry.low_y);
        known.high_y = std::max(known.high_y, entry.high_y);
        return;
    }
    // Whole-numbered coordinates fit a different mirror each; a true cause is among the first to show.
    constexpr std::size_t most_entries = 16;
    if (entries_.size() < most_entries) entries_.push_back(entry);
}

void CauseTally::merge(const CauseTally& later) {
    for (const Entry& entry : later.entries_) add(entry);
}

std::vector<DifferenceCause> CauseTally::convincing(std::size_t differing,
                                                    const std::optional<Viewport>& viewport) const {
    const Viewport view = viewport.value_or(Viewport{});
    const float viewport_sum = 2 * static_cast<float>(view.y) + static_cast<float>(view.height);
    std::vector<DifferenceCause> causes;
    for (const auto& [cause, low_y, high_y] : entries_) {
        // One height can be mirrored onto any other, so it takes two, or the mirror that the viewport has.
        const bool chance =
            cause.kind == CauseKind::y_flipped && cause.y != 0 && cause.y != viewport_sum && nearly(low_y, high_y, 1);
        // However few vertices are off screen, that two of them project onto each other is no chance.
        const bool enough = cause.kind <= CauseKind::b_in_clip_space || 3 * cause.vertex_count > differing;
        if (enough && !chance) causes.push_back(cause);
    }
    std::ranges::stable_sort(causes, std::greater{}, &DifferenceCause::vertex_count);
    return causes;
}

}  // namespace vbproc
