#pragma once

#include <optional>
#include <string>

#include "vbproc/commands/console.h"
#include "vbproc/commands/options.h"

namespace vbproc {

struct RulesOptions {
    std::optional<std::string> id;  ///< Empty for all.
    bool markdown = false;          ///< Every rule in full, as a page of the manual.
    ReportOptions report;
};

/// Lists the rules, or says what one means and how to fix it.
ExitStatus run_rules(const RulesOptions& options, Console& console);

}  // namespace vbproc
