#include "vbproc/finding.h"

#include <algorithm>
#include <array>
#include <utility>

namespace vbproc {

std::string_view to_string(Severity severity) {
    constexpr std::array<std::string_view, 4> names{"note", "performance", "warning", "error"};
    return names.at(std::to_underlying(severity));
}

bool has_errors(std::span<const Finding> findings) {
    return std::ranges::any_of(findings, [](const Finding& finding) { return finding.severity == Severity::error; });
}

}  // namespace vbproc
