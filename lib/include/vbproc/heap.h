#pragma once

namespace vbproc {

/// Has the process's heap keep some freed memory for reuse. Otherwise each file of a batch starts on fresh pages, which
/// cost more than reading it. This affects the whole process, so the library leaves the call to the program.
void keep_freed_memory() noexcept;

}  // namespace vbproc
