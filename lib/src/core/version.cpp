#include "vbproc/version.h"

namespace vbproc {

std::string_view version() {
    return VBPROC_VERSION;
}

}  // namespace vbproc
