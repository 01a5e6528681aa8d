// Findings as a compiler would print them. All that comes out is safe for a terminal, and in whole lines.
#pragma once

#include <string>
#include <string_view>

#include "report/report.h"

namespace vbproc {

/// A report's text, findings and closing, with blank lines between them; not its failure.
[[nodiscard]] std::string format_report(const Report& report, bool color);

}  // namespace vbproc
