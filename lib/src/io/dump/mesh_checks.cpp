#include "io/dump/mesh_checks.h"

#include <fmt/core.h>

#include "core/words.h"

namespace vbproc {

void require_sound_info(const MeshInfo& info, std::size_t index_count, const Location& where) {
    for (std::size_t number = 0; number < info.subsets.size(); ++number) {
        const Subset& subset = info.subsets[number];
        if (subset.first_index > index_count || subset.index_count > index_count - subset.first_index) {
            throw Error{fmt::format("subset {} takes {} from index {}, but the mesh has {}", number,
                                    counted(subset.index_count, "index", "indices"), subset.first_index, index_count),
                        where};
        }
    }
    for (const VertexElement& element : info.layout.elements) {
        if (element.usage == DeclUsage::texcoord && element.usage_index >= max_texcoord_sets) {
            throw Error{fmt::format("texcoord set {} is past the limit of {} sets, which count from 0",
                                    element.usage_index, max_texcoord_sets),
                        where};
        }
    }
    if (info.bones.size() > max_world_matrices) {
        throw Error{fmt::format("the mesh has {} bones; the limit is {}", info.bones.size(), max_world_matrices),
                    where};
    }
    if (info.texcoord_index && info.texcoord_index->size() > max_stages) {
        throw Error{
            fmt::format("texcoord_index lists {} stages; the limit is {}", info.texcoord_index->size(), max_stages),
            where};
    }
}

}  // namespace vbproc
