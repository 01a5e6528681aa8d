// The rows after the header. Both readers throw Error unless they can give the builder every row.
#pragma once

#include "io/ply/ply_builder.h"

namespace vbproc::ply {

void read_text_rows(const InputFile& file, const Header& header, Builder& builder);
void read_binary_rows(const InputFile& file, const Header& header, Builder& builder, Findings& warnings);

}  // namespace vbproc::ply
