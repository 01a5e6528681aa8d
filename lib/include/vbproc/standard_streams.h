// For a program built on the library, which itself never calls these.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace vbproc {

/// stdout and stderr.
enum class Channel : std::uint8_t { out, err };

/// Call first in `main`. Returns the arguments after the program's name, in UTF-8. On Windows it also expands their
/// wildcards, and makes stdout and stderr binary and UTF-8.
[[nodiscard]] std::vector<std::string> start_program(int argc, char** argv);

/// Writes the bytes as they are, with no buffer. Throws Error.
void write_standard_stream(Channel channel, std::span<const std::byte> bytes);

[[nodiscard]] bool is_terminal(Channel channel);

/// Makes Ctrl-C and its like remove the library's temporary files before they end the process, and a closed pipe an
/// Error like any other failed write.
void clean_up_on_interrupt();

/// Lets the C library keep a few freed megabytes, so that each file of a batch need not fault them in again.
void keep_freed_memory();

}  // namespace vbproc
