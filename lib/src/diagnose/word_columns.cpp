// The weights are judgements. Each is bounded, so that a long buffer cannot outvote how unusual a layout is.
#include "diagnose/word_columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <map>

namespace vbproc {
namespace {

constexpr std::size_t sampled_vertices = 512;

/// One element's words in one vertex.
struct Field {
    std::span<const std::uint32_t> words;
    std::span<const std::uint32_t> vertex;

    [[nodiscard]] double operator[](std::size_t i) const { return std::bit_cast<float>(words[i]); }
    [[nodiscard]] Field position() const { return {vertex.first(3), vertex}; }
    template <class Test>
    [[nodiscard]] bool all(Test test) const {
        return std::ranges::all_of(words, [&](std::uint32_t word) { return test(std::bit_cast<float>(word)); });
    }
    [[nodiscard]] bool within(float low, float high) const {
        return all([&](float value) { return value >= low && value <= high; });
    }
    [[nodiscard]] bool zero() const {
        return all([](float value) { return value == 0; });
    }
    /// Colours and indices read as NaN, huge or denormal. Real data has rounding dust such as 6e-17.
    [[nodiscard]] bool plausible() const {
        return all([](float value) { return value == 0 || (std::abs(value) > 1e-25F && std::abs(value) < 1e9F); });
    }
    [[nodiscard]] double dot3(const Field& other) const {
        return (*this)[0] * other[0] + (*this)[1] * other[1] + (*this)[2] * other[2];
    }
    [[nodiscard]] bool unit() const { return std::abs(dot3(*this) - 1) < 0.01; }
};

using Fields = std::vector<Field>;

template <class Test>
double share(const Fields& fields, Test test) {
    return static_cast<double>(std::ranges::count_if(fields, test)) / static_cast<double>(fields.size());
}

/// Never says 100% of what is not all.
std::string percent(double fraction) {
    return fmt::format("{:.0f}%", std::floor(fraction * 100 + 1e-9));
}

Evidence position_evidence(const Fields& fields) {
    if (fields.front().words.size() == 3) return {0, "all are plausible floats"};
    const double ones = share(fields, [](const Field& field) { return field[3] == 1; });
    return {16 * ones - 10, fmt::format("{} have w = 1", percent(ones))};
}

Evidence screen_position_evidence(const Fields& fields) {
    const auto projected = [](const Field& field) { return field[2] >= 0 && field[2] <= 1 && field[3] > 0; };
    const auto in_pixels = [&](const Field& field) { return projected(field) && std::max(field[0], field[1]) > 4; };
    const double on_screen = share(fields, in_pixels);
    return {15 * std::sqrt(on_screen) - 8,
            fmt::format("{} look like pixels, with z in 0..1 and rhw above 0", percent(on_screen))};
}

Evidence normal_evidence(const Fields& fields) {
    const double zero = share(fields, &Field::zero);
    // On a unit sphere the next vertex's position has length 1 too, but only a normal equals this vertex's.
    const auto is_normal = [](const Field& field) {
        return field.unit() && (!field.position().unit() || std::abs(field.dot3(field.position())) > 0.999);
    };
    const double unit = share(fields, is_normal) / (1 - zero);
    return {12 * unit * unit * unit - 3, fmt::format("{} have length 1", percent(share(fields, &Field::unit)))};
}

Evidence color_evidence(const Fields& fields) {
    const double zero = share(fields, &Field::zero);
    const double floats = share(fields, [](const Field& field) { return field.plausible() && !field.zero(); });
    const double opaque = share(fields, [](const Field& field) { return field.words[0] >> 24 == 0xff; });
    // An alpha that varies, such as fog, passes for a float a good part of the time.
    const double passing = floats / (1 - zero);
    const double weight = 3 - 18 * passing * passing;
    if (opaque > 0.5) return {weight, fmt::format("{} have alpha 0xff", percent(opaque))};
    return {weight, passing > 0.5 ? fmt::format("unlikely, as {} look like floats", percent(floats))
                                  : fmt::format("{} make no sense as floats", percent(1 - floats - zero))};
}

Evidence texcoord_evidence(const Fields& fields) {
    if (fields.front().words.size() == 3 && share(fields, &Field::unit) > 0.9) {
        return {5, "they have length 1, as for a cube map"};
    }
    const double inside = share(fields, [](const Field& field) { return field.within(-0.01F, 1.01F); });
    const double tiled = share(fields, [](const Field& field) { return field.within(-16, 16); });
    const double bonus = fields.front().words.size() == 2 ? 1.5 : 0.5;
    return {bonus * inside - 2 * (1 - tiled), fmt::format("{} lie in 0..1", percent(inside))};
}

Evidence weight_evidence(const Fields& fields) {
    const double proper = share(fields, [](const Field& field) {
        double sum = 0;
        for (std::size_t i = 0; i < field.words.size(); ++i) sum += field[i];
        return field.within(0, 1.001F) && sum <= 1.01;
    });
    return {proper == 1 ? 2 : -6 - 8 * (1 - proper),
            fmt::format("{} lie in 0..1 and sum to 1 or less", percent(proper))};
}

Evidence index_evidence(const Fields& fields) {
    const double small = share(fields, [](const Field& field) { return field.words[0] >> 24 < 0x80; });
    const double floats = share(fields, [](const Field& field) { return field.plausible() && !field.zero(); });
    return {3 - 10 * (1 - small) - 12 * floats,
            fmt::format("{} are small integers, and no float", percent(std::max(small - floats, 0.0)))};
}

Evidence point_size_evidence(const Fields& fields) {
    const double positive = share(fields, [](const Field& field) { return field[0] > 0; });
    return {11 * positive - 10, fmt::format("{} are above 0", percent(positive))};
}

Evidence usage_evidence(DeclUsage usage, const Fields& fields) {
    switch (usage) {
        case DeclUsage::position:
            return position_evidence(fields);
        case DeclUsage::positiont:
            return screen_position_evidence(fields);
        case DeclUsage::blendweight:
            return weight_evidence(fields);
        case DeclUsage::blendindices:
            return index_evidence(fields);
        case DeclUsage::normal:
            return normal_evidence(fields);
        case DeclUsage::psize:
            return point_size_evidence(fields);
        case DeclUsage::color:
            return color_evidence(fields);
        default:
            return texcoord_evidence(fields);
    }
}

}  // namespace

WordColumns::WordColumns(std::span<const std::byte> bytes, std::uint32_t stride) : width_(stride / 4) {
    // In runs: an even step could fall in with a pattern in the mesh, such as the corners of its quads.
    constexpr std::size_t run = 32;
    const std::size_t available = bytes.size() / stride;
    const std::size_t count = std::min(available, sampled_vertices);
    words_.resize(count * width_);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t vertex = i / run * run * available / count + i % run;
        std::memcpy(&words_[i * width_], &bytes[vertex * stride], stride);
    }
}

Evidence WordColumns::evidence_for(const VertexElement& element) const {
    Fields fields;
    for (std::size_t first = 0; first < words_.size(); first += width_) {
        const auto vertex = std::span{words_}.subspan(first, width_);
        fields.push_back({vertex.subspan(element.offset / 4, byte_size(element.type) / 4), vertex});
    }
    // Zeros suit any element that a program may leave unused, and texcoords best.
    if (element.offset != 0 && std::ranges::all_of(fields, &Field::zero)) {
        return {element.usage == DeclUsage::texcoord ? 0.25 : -0.25, "all are zero"};
    }

    Evidence evidence = usage_evidence(element.usage, fields);
    const double odd = share(fields, [](const Field& field) { return !field.plausible(); });
    if (element.type <= DeclType::float4 && odd > 0) {
        evidence.weight -= 40 * std::min(odd * 2, 1.0);
        evidence.reason = fmt::format("{} are plausible floats", percent(1 - odd));
    }
    return evidence;
}

double WordColumns::disorder() const {
    // The length of an adaptive code, which unlike plain entropy does not flatter a wide stride with few vertices.
    constexpr double novelty = 1;
    constexpr double bits_for_a_new_kind = 5;
    double bits = 0;
    for (std::size_t column = 0; column < width_; ++column) {
        std::map<std::uint32_t, double> seen;
        double total = 0;
        for (std::size_t i = column; i < words_.size(); i += width_) {
            double& count = seen[words_[i] >> 24];
            bits += std::log2((total + novelty) / std::max(count, novelty)) + (count == 0 ? bits_for_a_new_kind : 0);
            ++count;
            ++total;
        }
    }
    return bits / static_cast<double>(words_.size());
}

}  // namespace vbproc
