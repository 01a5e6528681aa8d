#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vbproc/error.h"

namespace vbproc {

enum class Severity : std::uint8_t { note, performance, warning, error };

[[nodiscard]] std::string_view to_string(Severity severity);

/// One row feeds the finding, the documentation and the SARIF rule list, so they cannot drift apart.
struct Rule {
    std::string_view id;
    Severity severity;
    std::string_view summary;
    std::string_view why;
    std::string_view fix;
};

struct RuleGroup {
    std::string_view title;
    std::span<const Rule* const> rules;
};

/// Every rule, by topic.
[[nodiscard]] std::span<const RuleGroup> rule_groups();

/// Null if no rule has this id.
[[nodiscard]] const Rule* find_rule(std::string_view id);

/// One broken rule. The text form is:
///
///     location: severity: message [rule]
///         4 | excerpt
///           | ^^^^^^^ label
///     note: ...
///     help: ...
struct Finding {
    const Rule* rule;  ///< Never null.
    std::string message;
    Location location;
    std::string label;  ///< How the setting at `location` leads to the finding; may be empty.
    std::vector<std::string> notes;
    std::string help;                    ///< The fix for this very case; may be empty.
    std::optional<std::uint64_t> call;   ///< In a capture, the call's number...
    std::optional<std::uint64_t> frame;  ///< ...and its frame.
    Severity severity = rule->severity;
};

using Findings = std::vector<Finding>;

[[nodiscard]] bool has_errors(std::span<const Finding> findings);

}  // namespace vbproc
