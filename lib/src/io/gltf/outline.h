// tinygltf passes over a value of the wrong type in silence, checks few indices, and opens any file that a model
// names. So it is only given an outline: the properties in our schema, checked, with no buffer, image or URI.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/json/node.h"
#include "io/scene/expansion.h"

namespace vbproc::gltf {

struct BufferEntry {
    std::size_t size = 0;
    std::string_view uri;  ///< As the source spells it, with its quotes; empty if there is none.
};

struct Outline {
    std::shared_ptr<const JsonSource> source;
    std::string json;
    std::vector<BufferEntry> buffers;
    /// For each top-level list, where its items start in the source.
    std::map<std::string_view, std::vector<std::string_view>> items;

    [[nodiscard]] Location locate(std::string_view list, std::size_t index) const;
    /// "accessors[3] `complaint`", at that item.
    [[nodiscard]] Error error_in(std::string_view list, std::size_t index, std::string_view complaint,
                                 std::string help = {}) const;
};

/// `text` must outlive the result. Throws a located Error for bad JSON, another version of glTF, a required extension
/// that we lack, and whatever breaks the schema.
[[nodiscard]] Outline outline_of(const Location& file, std::string_view text, ExpansionLimit& limit);

}  // namespace vbproc::gltf
