// For a program built on the library, which itself never calls these.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace vbproc {

/// stdout and stderr.
enum class Channel : std::uint8_t { out, err };

/// Writes the bytes as they are, with no buffer. Throws Error.
void write_standard_stream(Channel channel, std::span<const std::byte> bytes);

[[nodiscard]] bool is_terminal(Channel channel);

/// Makes Ctrl-C and its like remove the library's temporary files before they end the process, and a closed pipe an
/// Error like any other failed write.
void clean_up_on_interrupt();

}  // namespace vbproc
