// Reads a plan backwards: which setting put each element in the destination, and what the call fills it with.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "vbproc/plan.h"

namespace vbproc {

/// A setting, and how it leads to a requirement. The location is empty for a default.
struct Cause {
    Location location;
    std::string reason;
};

/// Where the field of "lights.1" or "texture_stages.0" was written; else where the item was.
[[nodiscard]] Location origin_within(const RenderState& state, std::string_view list, std::size_t item,
                                     std::string_view field);

/// " (the default)" unless the setting at `path` was written somewhere.
[[nodiscard]] std::string_view if_default(const RenderState& state, std::string_view path);

/// The name of an FVF's element in the FVF's own words: "DIFFUSE", "texcoord set 1".
[[nodiscard]] std::string fvf_element_name(const VertexElement& element);

// The plan must require what these are asked about.
[[nodiscard]] Cause diffuse_cause(const OutputPlan& plan, const RenderState& state);
[[nodiscard]] Cause specular_cause(const OutputPlan& plan, const RenderState& state);
[[nodiscard]] Cause set_cause(std::uint32_t set, const OutputPlan& plan, const VertexLayout& source,
                              const RenderState& state);

enum class Filling : std::uint8_t { generated, copied, zeros, kept };

/// What the call puts in an element of a compatible destination.
[[nodiscard]] Filling filling_of(const VertexElement& element, const OutputPlan& plan, const VertexLayout& source);

/// The source's texcoord set of this number; null if it has none.
[[nodiscard]] inline const VertexElement* find_input_set(const VertexLayout& source, std::uint32_t set) {
    return set < max_texcoord_sets ? source.find(DeclUsage::texcoord, set) : nullptr;
}

}  // namespace vbproc
