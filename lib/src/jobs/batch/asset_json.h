#pragma once

#include "core/json_value.h"
#include "jobs/batch/asset_run.h"

namespace vbproc {

/// One of a JSON report's `results`, less its findings. What is not known of an asset that failed is null.
[[nodiscard]] JsonValue asset_json(const AssetTask& task, const AssetOutcome& outcome);

}  // namespace vbproc
