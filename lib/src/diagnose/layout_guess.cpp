// A layout's score is what its stride and its elements have for them in the bytes, less how unusual it is.
#include "vbproc/layout_guess.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "core/words.h"
#include "diagnose/usual_fvfs.h"
#include "diagnose/word_columns.h"

namespace vbproc {
namespace {

constexpr std::uint32_t narrowest_stride = 12;
constexpr std::uint32_t widest_guessed_stride = 128;
constexpr double leftover_penalty = 7;
constexpr double weight_of_a_bit = 10;
constexpr double most_gained_by_a_multiple = 0.4;
/// A layout whose elements score less has bytes that flatly contradict it.
constexpr double least_element_weight = -25;

/// Every layout of one stride. Many share elements, so each is weighed once.
class StrideTrial {
public:
    StrideTrial(std::span<const std::byte> head, std::uint64_t total_bytes, std::uint32_t stride)
        : columns_(head, stride), total_bytes_(total_bytes), stride_(stride) {}

    [[nodiscard]] double disorder() const { return columns_.disorder(); }

    /// The best `limit` of this stride.
    std::vector<LayoutGuess> guesses(double stride_score, std::size_t limit) {
        const std::uint64_t leftover = total_bytes_ % stride_;
        std::vector<LayoutGuess> found;
        for (const RankedFvf& ranked : usual_fvfs(stride_)) {
            double weight = 0;
            for (const VertexElement& element : VertexLayout{ranked.fvf}.elements) weight += evidence(element).weight;
            if (weight < least_element_weight) continue;
            found.push_back({.fvf = ranked.fvf,
                             .vertex_count = total_bytes_ / stride_,
                             .score = stride_score + weight - ranked.rarity - (leftover != 0 ? leftover_penalty : 0)});
        }
        keep_best(found, limit);
        for (LayoutGuess& guess : found) {
            for (const VertexElement& element : VertexLayout{guess.fvf}.elements) {
                guess.reasons.push_back(
                    fmt::format("{} at {}: {}", element_name(element), element.offset, evidence(element).reason));
            }
            if (leftover != 0)
                guess.reasons.push_back(fmt::format("but {} left over", counted(leftover, "byte is", "bytes are")));
        }
        return found;
    }

    static void keep_best(std::vector<LayoutGuess>& guesses, std::size_t limit) {
        std::ranges::stable_sort(guesses, std::greater{}, &LayoutGuess::score);
        guesses.resize(std::min(guesses.size(), limit));
    }

private:
    const Evidence& evidence(const VertexElement& element) {
        const auto [place, fresh] = weighed_.try_emplace({element.offset, element.usage, element.type});
        if (fresh) place->second = columns_.evidence_for(element);
        return place->second;
    }

    WordColumns columns_;
    std::uint64_t total_bytes_;
    std::uint32_t stride_;
    std::map<std::tuple<std::uint32_t, DeclUsage, DeclType>, Evidence> weighed_;
};

}  // namespace

std::vector<LayoutGuess> guess_layouts(std::span<const std::byte> head, std::uint64_t total_bytes,
                                       std::optional<std::uint32_t> stride, std::size_t limit) {
    std::vector<LayoutGuess> guesses;
    if (stride && (head.size() < *stride || likely_fvfs(*stride).empty())) return guesses;

    std::map<std::uint32_t, double> disorders;
    const std::uint32_t last = stride.value_or(widest_guessed_stride);
    for (std::uint32_t tried = stride.value_or(narrowest_stride); tried <= last && tried <= head.size(); tried += 4) {
        StrideTrial trial{head, total_bytes, tried};
        double disorder = trial.disorder();
        // A multiple of the true stride also sorts the corners of triangles and quads, which is worth little.
        for (const auto& [divisor, its_disorder] : disorders) {
            if (tried % divisor == 0) disorder = std::max(disorder, its_disorder - most_gained_by_a_multiple);
        }
        disorders[tried] = disorder;
        const std::vector<LayoutGuess> found = trial.guesses(-weight_of_a_bit * disorder, limit);
        guesses.append_range(found);
    }
    StrideTrial::keep_best(guesses, limit);
    return guesses;
}

}  // namespace vbproc
