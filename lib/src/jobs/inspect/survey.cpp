#include "jobs/inspect/survey.h"

#include <algorithm>
#include <cmath>

#include "core/bytes.h"
#include "io/dump/chunks.h"
#include "system/parallel.h"

namespace vbproc {
namespace {

template <class Read>
void survey_component(std::span<const std::byte> vertices, std::size_t stride, Read read, ValueRange& range,
                      std::size_t& non_finite) {
    ValueRange found;
    for (std::size_t at = 0; at < vertices.size(); at += stride) {
        const float value = read(&vertices[at]);
        if (std::isfinite(value)) {
            found = {std::min(found.low, value), std::max(found.high, value)};
        } else {
            ++non_finite;
        }
    }
    range = found;
}

ElementSurvey survey_element(const VertexElement& element, std::span<const std::byte> vertices, std::size_t stride) {
    ElementSurvey survey;
    const bool indices = element.usage == DeclUsage::blendindices;
    for (std::uint32_t i = 0; i < (indices ? 4 : component_count(element.type)); ++i) {
        const auto run = [&](auto read) {
            survey_component(vertices, stride, read, survey.ranges[i], survey.non_finite);
        };
        if (indices) {
            run([&](const std::byte* vertex) { return load_as<std::uint8_t>(vertex + element.offset + i); });
        } else if (element.type <= DeclType::float4) {
            run([&](const std::byte* vertex) { return load_as<float>(vertex + element.offset + 4 * i); });
        } else if (element.type == DeclType::d3dcolor) {
            run([&](const std::byte* vertex) {
                return unpack_color(load_as<PackedColor>(vertex + element.offset))[i];
            });
        } else {
            run([&](const std::byte* vertex) { return read_element(element, vertex)[i]; });
        }
    }
    return survey;
}

void merge_survey(Survey& total, const Survey& part) {
    total.in_clip_space += part.in_clip_space;
    for (std::size_t number = 0; number < total.elements.size(); ++number) {
        ElementSurvey& element = total.elements[number];
        element.non_finite += part.elements[number].non_finite;
        for (std::size_t i = 0; i < element.ranges.size(); ++i) {
            const ValueRange& more = part.elements[number].ranges[i];
            element.ranges[i] = {std::min(element.ranges[i].low, more.low),
                                 std::max(element.ranges[i].high, more.high)};
        }
    }
}

struct SurveySlot {
    ChunkScratch scratch;
    Survey survey;
};

}  // namespace

Survey survey_of(const MeshStream& mesh) {
    const VertexLayout& layout = mesh.info().layout;
    Survey total{.elements = std::vector<ElementSurvey>(layout.elements.size())};
    parallel_ranges_in_order<SurveySlot>(
        mesh.vertex_count(), chunk_vertex_count(layout.stride),
        [&](std::size_t first, std::size_t count, SurveySlot& slot) {
            const VertexChunk chunk = mesh.read_vertices(first, count, slot.scratch);
            slot.survey.elements.clear();
            for (const VertexElement& element : layout.elements) {
                slot.survey.elements.push_back(survey_element(element, chunk.vertices, layout.stride));
            }
            slot.survey.in_clip_space =
                std::ranges::count_if(chunk.clip_codes, [](ClipCode code) { return (code & clip_bits::frustum) != 0; });
        },
        [&](const SurveySlot& slot) { merge_survey(total, slot.survey); });
    for_each_index_chunk(mesh, [](std::span<const std::uint32_t>) {});
    return total;
}

}  // namespace vbproc
