#pragma once

#include <string_view>
#include <vector>

#include "vbproc/commands/options.h"
#include "vbproc/finding.h"

namespace vbproc {

/// The rule with this id. Throws Error at `where`, with the nearest id, if there is none.
[[nodiscard]] const Rule& require_rule(std::string_view id, const Location& where = {});

/// --ignore and --strict.
class FindingFilter {
public:
    /// Throws Error for an unknown rule id.
    explicit FindingFilter(const ReportOptions& options);

    /// Drops ignored findings that are no errors, then makes warnings errors if strict. A second call changes nothing.
    void apply(Findings& findings) const;

private:
    std::vector<const Rule*> ignored_;
    bool strict_;
};

}  // namespace vbproc
