#include "vbproc/standard_streams.h"

#include <string>
#include <system_error>

#include "system/platform.h"
#include "vbproc/error.h"

namespace vbproc {

std::vector<std::string> start_program(int argc, char** argv) {
    return platform::start_program(argc, argv);
}

void write_standard_stream(Channel channel, std::span<const std::byte> bytes) {
    try {
        platform::write_all(channel, bytes);
    } catch (const std::system_error& error) {
        const std::string name = channel == Channel::out ? "stdout" : "stderr";
        throw Error{"cannot write to " + name + ": " + error.code().message()};
    }
}

void keep_freed_memory() {
    platform::keep_freed_memory();
}

bool is_terminal(Channel channel) {
    return platform::is_terminal(channel);
}

}  // namespace vbproc
