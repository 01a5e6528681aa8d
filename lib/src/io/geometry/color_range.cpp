#include "io/geometry/color_range.h"

#include <fmt/core.h>

#include "core/rules/model_files.h"
#include "system/parallel.h"

namespace vbproc {

Buffer<PackedColor> pack_real_colors(std::span<const Color> colors, const Location& where, Findings& warnings) {
    float largest = 0;
    for (const Color& color : colors) {
        for (const float channel : color) {
            if (channel > largest && channel != absent_channel) largest = channel;
        }
    }
    const float full = largest > 2 ? 255 : 1;
    if (full > 1) {
        warnings.push_back({.rule = &rules::mesh_color_range,
                            .message = fmt::format("vertex colours go up to {}, so 255 is taken as full", largest),
                            .location = where});
    }
    Buffer<PackedColor> packed(colors.size());
    parallel_ranges(colors.size(), 1UZ << 16, [&](std::size_t first, std::size_t count) {
        for (std::size_t i = first; i < first + count; ++i) {
            const auto& [red, green, blue, alpha] = colors[i];
            packed[i] = pack_color({red / full, green / full, blue / full, alpha / full});
        }
    });
    return packed;
}

}  // namespace vbproc
