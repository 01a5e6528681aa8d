#include "compare/element_comparer.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "core/bytes.h"

namespace vbproc {
namespace {

constexpr double screen_tolerance = 1e-3;
constexpr double usual_tolerance = 1e-6;

std::uint32_t compared_components(const VertexElement& element) {
    return element.usage == DeclUsage::blendindices ? 4 : component_count(element.type);
}

}  // namespace

bool is_packed_color(const VertexElement& element) {
    return element.type == DeclType::d3dcolor && element.usage != DeclUsage::blendindices;
}

void ElementTally::merge(const ElementTally& later) {
    if (later.count == 0) return;
    if (count == 0 || later.worst.amount > worst.amount) worst = later.worst;
    count += later.count;
    for (const DifferingVertex& pair : later.first) {
        if (first.size() < differences_shown) first.push_back(pair);
    }
    causes.merge(later.causes);
}

ElementComparer::ElementComparer(const MeshInfo& a, const VertexElement& in_a, const MeshInfo& b,
                                 const VertexElement& in_b, const Tolerances& tolerances)
    : a_{in_a, a.layout.stride},
      b_{in_b, b.layout.stride},
      components_(std::min(compared_components(in_a), compared_components(in_b))),
      exact_(tolerances.exact),
      cause_finder_{in_a, a.viewport ? a.viewport : b.viewport, exact_ ? 0 : tolerances.color_steps} {
    if (is_packed_color(in_a)) {
        absolute_.fill(tolerances.color_steps);
    } else if (in_a.usage != DeclUsage::blendindices) {
        relative_ = tolerances.relative;
        absolute_.fill(tolerances.absolute.value_or(usual_tolerance));
        if (in_a.usage == DeclUsage::positiont)
            absolute_[0] = absolute_[1] = tolerances.screen.value_or(tolerances.absolute.value_or(screen_tolerance));
    }
}

Vec4 ElementComparer::value_of(const VertexElement& element, const std::byte* vertex) const {
    // Blend index k is byte k of its DWORD, whatever the declared type.
    if (element.usage == DeclUsage::blendindices) return read_element({element.offset, DeclType::ubyte4}, vertex);
    Vec4 value{};
    if (is_packed_color(element) && is_packed_color(a_.element)) {
        const auto bytes = load_as<std::array<std::uint8_t, 4>>(vertex + element.offset);
        std::ranges::copy(std::array{bytes[2], bytes[1], bytes[0], bytes[3]}, value.begin());
    } else if (element.type <= DeclType::float4 && !is_packed_color(a_.element)) {
        for (std::size_t i = 0; i < components_; ++i) value[i] = load_as<float>(vertex + element.offset + 4 * i);
    } else {
        const Vec4 fetched = read_element(element, vertex);
        for (std::size_t i = 0; i < components_; ++i) {
            value[i] = is_packed_color(a_.element) ? std::round(fetched[i] * 255) : fetched[i];
        }
    }
    return value;
}

bool ElementComparer::agree(float a, float b, std::size_t component) const {
    if (std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b) || (std::isnan(a) && std::isnan(b))) {
        return true;
    }
    if (exact_ || !std::isfinite(a) || !std::isfinite(b)) return false;
    return std::abs(double{a} - b) <= absolute_[component] + relative_ * std::max(std::abs(a), std::abs(b));
}

bool ElementComparer::measure(DifferingVertex& pair) const {
    bool differs = false;
    for (std::uint32_t i = 0; i < components_; ++i) {
        if (agree(pair.a[i], pair.b[i], i)) continue;
        const double gap = std::abs(double{pair.a[i]} - pair.b[i]);
        const double amount = std::isnan(gap) ? std::numeric_limits<double>::infinity() : gap;
        if (!differs || amount > pair.amount) {
            pair.component = i;
            pair.amount = amount;
        }
        differs = true;
    }
    return differs;
}

ElementTally ElementComparer::compare(std::span<const std::byte> a, std::span<const std::byte> b,
                                      std::size_t first) const {
    ElementTally tally;
    const bool same_type = a_.element.type == b_.element.type;
    const std::size_t size = byte_size(a_.element.type);
    for (std::size_t i = 0; i < a.size() / a_.stride; ++i) {
        const std::byte* in_a = &a[i * a_.stride];
        const std::byte* in_b = &b[i * b_.stride];
        if (same_type && std::memcmp(in_a + a_.element.offset, in_b + b_.element.offset, size) == 0) continue;
        DifferingVertex pair{first + i, value_of(a_.element, in_a), value_of(b_.element, in_b)};
        if (!measure(pair)) continue;
        if (tally.count++ == 0 || pair.amount > tally.worst.amount) tally.worst = pair;
        if (tally.first.size() < differences_shown) tally.first.push_back(pair);
        if (const auto cause = cause_finder_.cause_of(pair.a, pair.b)) tally.causes.add(*cause, pair.a[1]);
    }
    return tally;
}

ElementDifference ElementComparer::summary(const ElementTally& tally) const {
    return {.element = a_.element,
            .components = components_,
            .vertex_count = tally.count,
            .worst = tally.worst,
            .first = tally.first,
            .causes = tally.causes.convincing(tally.count, cause_finder_.viewport)};
}

}  // namespace vbproc
