#include "io/state/suspicious_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/rules/state_values.h"
#include "core/words.h"
#include "io/json/values.h"

namespace vbproc {
namespace {

void warn_of_missing_digits(const JsonNode& node, Findings& warnings) {
    const std::string_view digits = trim(node.text).substr(2);
    if (digits.size() != 6 && digits.size() != 7) return;
    const PackedColor color = read_packed_color(node);
    warnings.push_back(
        {.rule = &rules::color_suspicious,
         .message = fmt::format("{} has {} digits, so its alpha is {}", node.key, digits.size() == 6 ? "six" : "seven",
                                digits.size() == 6 ? "0" : fmt::format("{:#04x}", color >> 24)),
         .location = node.whole_location(),
         .label = "a colour is 0xAARRGGBB",
         .help = fmt::format(R"(write "{:#010x}" for an opaque colour, or "{:#010x}" if that alpha is meant)",
                             color | 0xff000000, color)});
}

void warn_of_byte_channels(const JsonNode& node, bool packed, Findings& warnings) {
    // Lights and materials are made a few times too bright on purpose.
    const float brightest_meant = packed ? 1 : 15;
    const Color color = read_color(node);
    const auto is_byte = [](float channel) { return channel >= 0 && channel <= 255 && channel == std::floor(channel); };
    const float brightest = std::max({color[0], color[1], color[2]});
    const bool bytes = std::all_of(color.begin(), color.begin() + 3, is_byte) && brightest > brightest_meant;
    if (!bytes && color[3] != 255) return;

    std::string meant;
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        const bool scaled = i < 3 ? bytes : color[i] > 1;
        meant += fmt::format("{}{:.3g}", i == 0 ? "" : ", ", scaled ? color[i] / 255 : color[i]);
    }
    warnings.push_back({.rule = &rules::color_suspicious,
                        .message = fmt::format("{} looks like bytes from 0 to 255, but 1 is full", node.key),
                        .location = node.whole_location(),
                        .label = packed ? "all above 1 is clamped to 1"
                                        : fmt::format("this is {} times full", bytes ? brightest : color[3]),
                        .help = fmt::format("write [{}]", meant)});
}

}  // namespace

void warn_of_suspicious_color(const JsonNode& node, bool packed, Findings& warnings) {
    if (node.is_string()) warn_of_missing_digits(node, warnings);
    if (node.is_array()) warn_of_byte_channels(node, packed, warnings);
}

void warn_of_float_bits(const JsonNode& node, Findings& warnings) {
    const double written = node.as_double();
    // A DWORD may have been printed as signed.
    if (!(written > -0x1p31 && written < 0x1p32) || written != std::floor(written)) return;
    const auto whole = static_cast<std::int64_t>(written);
    const auto meant = std::bit_cast<float>(static_cast<std::uint32_t>(whole));
    const bool ordinary = std::abs(meant) >= 1e-6F && std::abs(meant) <= 1e7F;
    // 1000000000 and 999999999 are how people write "far away".
    const bool round = whole % 100000 == 0 || (std::abs(whole) + 1) % 100000 == 0;
    if (!ordinary || round) return;
    warnings.push_back(
        {.rule = &rules::float_looks_like_bits,
         .message = fmt::format("{} is {}, which is the bit pattern of the float {}", node.key, whole, meant),
         .location = node.whole_location(),
         .label = "read as a number, not as bits",
         .help = fmt::format("write {}", meant)});
}

}  // namespace vbproc
