// Stepping through JSON without building a tree, which would be far too slow for vertices.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "vbproc/error.h"

namespace vbproc {

struct JsonText {
    std::string file;
    std::string_view text;  ///< All of it.

    /// Throws Error that marks `part` of the text.
    [[noreturn]] void fail(std::string message, std::string_view part, std::string help = {}) const;
};

/// Every step first passes over spaces and comments. On a slip in the syntax it throws an Error that says no more than
/// where it stopped: `require_json_syntax` has the words for those.
class JsonCursor {
public:
    JsonCursor(const JsonText& source, std::string_view part)
        : source_(source), at_(part.data()), end_(part.data() + part.size()) {}

    /// The next character, or 0 at the end.
    char peek() {
        if (at_ != end_ && *at_ == ' ') ++at_;
        return at_ != end_ && *at_ > ' ' && *at_ != '/' ? *at_ : peek_past_space();
    }
    /// Steps over `mark` if it is next.
    bool take(char mark) {
        if (peek() != mark) return false;
        ++at_;
        return true;
    }
    void expect(char mark) {
        if (!take(mark)) slip();
    }
    void expect_end();

    /// All from the next character on.
    [[nodiscard]] std::string_view rest() {
        peek();
        return {at_, end_};
    }
    void move_to(const char* place) { at_ = place; }

    /// What stands between the quotes, with escapes as they are.
    std::string_view take_string();
    /// The text of a whole value, of which only the brackets and quotes are checked.
    std::string_view take_value();
    /// The items of a list, in runs of about `text_piece_bytes` without the commas between them.
    std::vector<std::string_view> take_list_in_pieces();

    [[noreturn]] void slip() const;

private:
    char peek_past_space();
    /// From an opening bracket to past its closing one. Notes commas between its items to cut at, if asked.
    void pass_brackets(std::vector<const char*>* cuts);

    const JsonText& source_;
    const char* at_;
    const char* end_;
};

}  // namespace vbproc
