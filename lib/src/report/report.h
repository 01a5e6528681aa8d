#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/json_value.h"
#include "vbproc/commands/console.h"
#include "vbproc/error.h"
#include "vbproc/finding.h"

namespace vbproc {

/// What a command has to say about its job, or about one part of it, in no format yet.
struct Report {
    std::string subject;  ///< The file that was examined. It names the JUnit case, and places findings that have none.
    /// For people, in whole lines, before the findings. Control characters are escaped later, but line ends are not:
    /// pass users' names through `printable`.
    std::string text;
    Findings findings;
    std::string closing;                   ///< As `text`, after the findings.
    JsonValue json = JsonValue::object();  ///< For programs. `version` and `findings` are added to it.
    std::optional<Error> failure;          ///< Why this part could not be done.
    /// For each rule, how many findings there were beyond those in `findings`.
    std::map<const Rule*, std::uint64_t> omitted;
};

/// No report lists more findings of one rule, so a command need keep no more.
inline constexpr std::size_t max_findings_per_rule = 100;

/// Keeps the first `most` findings of each rule, and counts the rest as omitted.
void cap_findings(Report& report, std::size_t most = max_findings_per_rule);

struct RuleTotal {
    const Rule* rule;
    std::uint64_t shown = 0;
    std::uint64_t total = 0;
};

/// In the order of each rule's first finding.
[[nodiscard]] std::vector<RuleTotal> rule_totals(const Report& report);

[[nodiscard]] ExitStatus exit_status_of(const Report& report);

/// Equal for findings that say the same of the same place, as those about a state do for every mesh of a batch.
[[nodiscard]] std::string finding_key(const Finding& finding);

}  // namespace vbproc
