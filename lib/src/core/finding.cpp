#include "vbproc/finding.h"

#include <algorithm>
#include <array>

namespace vbproc {

std::string_view to_string(Severity severity) {
    constexpr std::array<std::string_view, 4> names{"note", "performance", "warning", "error"};
    return names.at(static_cast<std::size_t>(severity));
}

bool has_errors(std::span<const Finding> findings) {
    return std::ranges::any_of(findings, [](const Finding& finding) { return finding.severity == Severity::error; });
}

}  // namespace vbproc
