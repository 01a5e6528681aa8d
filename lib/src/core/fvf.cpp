#include "vbproc/fvf.h"

#include <fmt/core.h>

namespace vbproc {

std::optional<std::string> fvf_problem(Fvf fvf) {
    const std::uint32_t reserved = fvf.code() & Fvf::reserved & ~(fvf.position() == Fvf::xyzw ? Fvf::xyzw : 0);
    if (reserved != 0) return fmt::format("it has reserved bits set ({:#x})", reserved);
    if (fvf.texcoord_count() > max_texcoord_sets) {
        return fmt::format("it has {} texcoord sets, and the limit is {}", fvf.texcoord_count(), max_texcoord_sets);
    }
    if (fvf.has(Fvf::lastbeta_ubyte4) && fvf.has(Fvf::lastbeta_d3dcolor)) return "it has both LASTBETA flags";
    if (fvf.has(Fvf::lastbeta_ubyte4 | Fvf::lastbeta_d3dcolor) && fvf.beta_count() == 0) {
        return "it has a LASTBETA flag, but its position is none of XYZB1 to XYZB5";
    }
    if (fvf.position() == Fvf::xyzrhw && fvf.has(Fvf::normal)) return "XYZRHW cannot be combined with NORMAL";
    return std::nullopt;
}

}  // namespace vbproc
