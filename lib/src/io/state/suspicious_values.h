// Values that are valid, but are likely slips. Each function takes a node that has been read without error.
#pragma once

#include "io/json/node.h"
#include "vbproc/finding.h"

namespace vbproc {

/// `packed` is for a D3DCOLOR, which cannot hold more than 1.
void warn_of_suspicious_color(const JsonNode& node, bool packed, Findings& warnings);

void warn_of_float_bits(const JsonNode& node, Findings& warnings);

}  // namespace vbproc
