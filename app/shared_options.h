// The options that mean the same in every command that has them. Add a command's own options before these.
#pragma once

#include <optional>

#include "command.h"
#include "vbproc/commands/options.h"
#include "vbproc/mesh_io.h"

namespace vbproc::app {

/// -f
void add_format_option(Command& command, std::optional<DumpFormat>& format);

/// -s and --set.
void add_state_file_options(Command& command, StateOptions& options);
/// Those and --fit.
void add_state_options(Command& command, StateOptions& options);

/// --dest-fvf, the range, --dest and --no-copy-data.
void add_call_options(Command& command, CallOptions& options);

/// The layout of a raw buffer, the flips and --gen-normals.
void add_source_options(Command& command, SourceOptions& options);

/// --report text|json, --report-file, --strict, --ignore and --force.
void add_report_options(Command& command, ReportOptions& options);
/// Those, with junit and sarif too.
void add_ci_report_options(Command& command, ReportOptions& options);

}  // namespace vbproc::app
