#pragma once

#include <cstddef>
#include <string_view>

namespace vbproc {

/// Cuts JSON into tokens without judging them, so that a slip can be shown whole: a bracket, comma or colon, a string
/// in either kind of quotes, a comment that never ends, or a run of anything else. Skips blanks and comments.
class JsonTokens {
public:
    explicit JsonTokens(std::string_view text) : rest_(text) {}

    /// A part of the text; the empty one at its end when no token is left.
    std::string_view next();

private:
    void skip_blanks_and_comments();

    std::string_view rest_;
};

/// How many bytes at the start are sure to hold no quote, backslash, control character or non-ASCII. It passes over
/// the many megabytes of a glTF's base64 string at the speed of memory.
[[nodiscard]] std::size_t plain_blocks_length(std::string_view text);

}  // namespace vbproc
