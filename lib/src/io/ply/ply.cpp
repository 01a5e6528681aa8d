#include "io/ply/ply.h"

#include "io/ply/ply_rows.h"
#include "io/text/text_file.h"

namespace vbproc {

std::unique_ptr<MeshStream> read_ply(const InputFile& file, const ReadOptions&, Findings& warnings) {
    const InputFile decoded = as_utf8(file);
    const ply::Header header = ply::read_header(decoded);
    ply::Builder builder(decoded, header, warnings);
    if (header.encoding == ply::Encoding::ascii) {
        ply::read_text_rows(decoded, header, builder);
    } else {
        ply::read_binary_rows(decoded, header, builder, warnings);
    }
    return stream_of(builder.finish());
}

}  // namespace vbproc
