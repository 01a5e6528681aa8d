#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>

#include "io/json/node.h"
#include "io/state/overrides.h"
#include "io/state/settings.h"
#include "vbproc/finding.h"

namespace vbproc {

/// State files and overrides, laid over one another. Every value is checked as it comes, but only those that
/// are still in force at the end give warnings.
class StateLayers {
public:
    void add_file(const JsonNode& root);
    void add_override(const Override& change);

    [[nodiscard]] RenderState state(Findings& warnings) const;

private:
    /// A setting, and where it lies in the state.
    struct Place {
        const Setting* setting = &state_settings();
        std::string path;
        std::size_t item = 0;

        [[nodiscard]] Place member(const JsonNode& named) const;
        /// Throws Error at `where` if the position is past the list's limit.
        [[nodiscard]] Place list_item(std::size_t position, const Location& where) const;
    };

    struct Written {
        Place place;
        Location origin;
        std::size_t order = 0;
        JsonNode node;  ///< Kept so that an override can change a part of it.
        SettingValue value;
        Findings warnings;
    };

    void merge(const Place& place, const JsonNode& node);
    void merge_members(const Place& group, std::span<const JsonNode> members);
    void open(const Place& container, const Location& origin);
    void write(const Place& place, const JsonNode& node, const Location& origin);
    void erase(const Place& place);
    [[nodiscard]] JsonNode current_spelling(const Place& place, const JsonNode& step) const;

    std::map<std::string, Written> written_;  ///< By path, so that a container comes before what is in it.
    std::size_t count_ = 0;
};

}  // namespace vbproc
