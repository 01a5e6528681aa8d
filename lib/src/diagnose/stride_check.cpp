// A wrong stride that divides the buffer's size, and so leaves no bytes over.
#include "diagnose/stride_check.h"

#include <fmt/core.h>

#include <optional>
#include <string>

#include "core/rules/raw_buffers.h"
#include "diagnose/word_columns.h"
#include "vbproc/layout_guess.h"

namespace vbproc {
namespace {

/// Enough to judge by, and so few that a sound buffer pays next to nothing.
constexpr std::size_t judged_vertices = 32;

/// The first element that the bytes speak against, and why.
std::optional<std::string> objection_to(Fvf fvf, const InputFile& buffer) {
    constexpr double least_weight = -2;
    const std::string head = buffer.head(judged_vertices * fvf.stride());
    const WordColumns columns{std::as_bytes(std::span{head}), fvf.stride()};
    for (const VertexElement& element : VertexLayout{fvf}.elements) {
        if (const Evidence evidence = columns.evidence_for(element); evidence.weight < least_weight) {
            return fmt::format("{} at {}: {}", element_name(element), element.offset, evidence.reason);
        }
    }
    return std::nullopt;
}

/// A stride that is a multiple of the true one also looks orderly, but never much more so.
bool sorts_better(std::span<const std::byte> head, std::uint32_t stride, std::uint32_t than) {
    constexpr double least_bits_gained = 0.25;
    return stride % than != 0 &&
           WordColumns{head, stride}.disorder() + least_bits_gained < WordColumns{head, than}.disorder();
}

}  // namespace

Findings diagnose_stride(const InputFile& buffer, Fvf fvf) {
    if (buffer.size() < judged_vertices * fvf.stride() || buffer.size() % fvf.stride() != 0) return {};
    const std::optional<std::string> objection = objection_to(fvf, buffer);
    if (!objection) return {};

    const std::string head = buffer.head(guess_head_bytes);
    const std::span<const std::byte> bytes = std::as_bytes(std::span{head});
    const std::vector<LayoutGuess> guesses = guess_layouts(bytes, buffer.size(), {}, 1);
    if (guesses.empty()) return {};
    const Fvf likelier = guesses.front().fvf;
    if (buffer.size() % likelier.stride() != 0 || !sorts_better(bytes, likelier.stride(), fvf.stride())) return {};
    return {
        {.rule = &rules::raw_unlikely_stride,
         .message = fmt::format("the bytes look like vertices of {} bytes, not {}", likelier.stride(), fvf.stride()),
         .location = buffer.location(),
         .notes = {fmt::format("read as {}, {}", to_string(fvf), *objection)},
         .help = fmt::format("try --src-fvf {:#x} ({}); `vbproc inspect --guess` gives the reasons", likelier.code(),
                             to_string(likelier))}};
}

}  // namespace vbproc
