#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace vbproc::app {

/// Sets the command's options from `words`. Returns the words that are not options. Throws Error for an unknown
/// option or a bad value. With `until_word`, the first such word and all after it are returned unread.
[[nodiscard]] std::vector<std::string> parse_options(const Command& command, std::vector<std::string> words,
                                                     bool until_word);

/// Hands those words to the command's arguments, and throws Error if there are too few or too many.
void set_arguments(const Command& command, const std::vector<std::string>& words);

/// "did you mean X? " or nothing.
[[nodiscard]] std::string suggestion(const std::string& typed, const std::vector<std::string>& names);

}  // namespace vbproc::app
