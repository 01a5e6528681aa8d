// The names of an object's members. Letter case and underscores are free in all of them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/json/node.h"

namespace vbproc {

/// "did you mean X?" if one of `names` is near `typed`; else the names, if they are few.
[[nodiscard]] std::string suggest_name(std::string_view typed, std::span<const std::string_view> names);

/// For a member that has the same name as the earlier one, `first`.
[[nodiscard]] Error name_given_twice(const JsonNode& member, const JsonNode& first);

/// An object with a fixed set of names.
///
///     const JsonFields job{node, "job key", {"inputs", "state", "out_dir"}};
///     if (const JsonNode* state = job.find("state")) use(state->as_string());
class JsonFields {
public:
    /// Throws Error unless `object` is one, and has only these names, each at most once. `noun` is what one of them
    /// is called: "unknown job key 'input'". The object and the names' text must outlive this.
    JsonFields(const JsonNode& object, std::string_view noun, std::vector<std::string_view> names);

    /// Null if the member is absent or null. `name` is spelled as in the constructor.
    [[nodiscard]] const JsonNode* find(std::string_view name) const;
    /// Throws Error if the member is absent or null.
    [[nodiscard]] const JsonNode& at(std::string_view name) const;

private:
    const JsonNode* object_;
    std::vector<std::string_view> names_;
    std::vector<const JsonNode*> members_;  ///< For each name.
};

}  // namespace vbproc
