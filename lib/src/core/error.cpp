#include "vbproc/error.h"

#include <utility>

namespace vbproc {

std::string to_string(const Location& location) {
    std::string text = location.file;
    if (location.line != 0) text += ':' + std::to_string(location.line);
    if (location.line != 0 && location.column != 0) text += ':' + std::to_string(location.column);
    return text;
}

Error::Error(std::string message, Location location, std::string help)
    : std::runtime_error(location.file.empty() ? message : to_string(location) + ": " + message),
      message_(std::move(message)),
      location_(std::move(location)),
      help_(std::move(help)) {}

}  // namespace vbproc
