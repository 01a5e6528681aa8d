#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "io/text/quick_numbers.h"
#include "io/text/text_chunk.h"

namespace vbproc {

/// Walks the lines of a chunk word by word. Lines end in LF, CRLF or CR, `#` starts a comment, and a backslash at the
/// end of a line joins the next to it. The scanner always stands at a word or at the end of a line.
/// Usual cases are inline; the rest go to static functions, so that the position can stay in a register.
class LineScanner {
public:
    explicit LineScanner(const TextChunk& chunk)
        : chunk_(&chunk), at_(chunk.text().data()), end_(at_ + chunk.text().size()) {}

    /// From the start or the end of a line, moves to the next word. False at the end of the chunk.
    [[nodiscard, gnu::always_inline]] bool next_line() {
        if (*at_ == '\r') ++at_;
        if (*at_ == '\n') ++at_;
        if (kind(*at_) != Kind::word) at_ = skip_empty_lines(at_, end_);
        return at_ < end_;
    }
    [[nodiscard]] bool at_line_end() const { return kind(*at_) >= Kind::line_end; }
    [[nodiscard]] const char* position() const { return at_; }
    /// To a line's end, when the caller has read up to there by other means.
    void move_to(const char* line_end) { at_ = line_end; }

    /// Moves on from a word that the caller has read up to `stop`. False, with no move, if the word goes on there.
    [[nodiscard, gnu::always_inline]] bool finish_word(const char* stop) {
        if (*stop == ' ' && kind(stop[1]) == Kind::word) {
            at_ = stop + 1;
        } else if (kind(*stop) == Kind::line_end) {
            at_ = stop;
        } else {
            const char* const next = skip_gap(stop);
            if (next == stop && (*stop != '#' || stop[-1] == '.')) return false;  // As in 1.#INF.
            at_ = next;
        }
        return true;
    }

    /// Moves past the next word if it is `keyword`, in just that letter case.
    [[nodiscard, gnu::always_inline]] bool take(std::string_view keyword) {
        return std::string_view(at_, keyword.size()) == keyword && finish_word(at_ + keyword.size());
    }

    [[nodiscard]] bool take_in_any_case(std::string_view keyword);

    /// As `word`, for a line's first: where two files were joined, a byte order mark may stand before it.
    std::string_view keyword();

    /// Empty at the end of the line.
    std::string_view word() {
        const std::string_view found = word_at(at_);
        at_ = skip_gap(at_ + found.size());
        return found;
    }

    /// Throws Error unless the next word is a number that a float can hold.
    [[nodiscard, gnu::always_inline]] float number(DigitReader& decimals) {
        float value = 0;
        const char* const stop = scan_float_quickly(at_, decimals, value);
        if (stop && finish_word(stop)) [[likely]]
            return value;
        const Number unusual = unusual_number(*chunk_, at_);
        at_ = unusual.next;
        return unusual.value;
    }

    /// All up to the end of the line or a comment, as one name: it may hold blanks, and `#` before a digit.
    std::string rest_of_line() {
        std::string name;
        at_ = read_name(at_, name);
        return name;
    }
    /// Ignores the rest of the line, whatever it ends in.
    void skip_line() { at_ = find_line_end(at_); }

    /// Throws an Error that marks the word at `place`.
    [[noreturn]] void fail(const char* place, std::string message, std::string help = {}) const {
        fail_at(*chunk_, place, std::move(message), std::move(help));
    }

    [[noreturn]] void refuse_keyword(std::string_view word, std::string_view format, std::string help = {}) const;

    [[nodiscard]] static std::string_view word_at(const char* place);
    /// The keyword that a damaged word may have been: its first letters in lower case, after any that are not ASCII.
    [[nodiscard]] static std::string stem_of(std::string_view word);

private:
    enum class Kind : std::uint8_t { word, blank, backslash, line_end, comment };
    struct Number {
        const char* next;
        float value;
    };

    static constexpr std::array<Kind, 256> kinds = [] {
        std::array<Kind, 256> table{};
        table[' '] = table['\t'] = table['\f'] = table['\v'] = Kind::blank;
        table['\x1a'] = Kind::blank;  // DOS programs end a file with it.
        table['\\'] = Kind::backslash;
        table['\r'] = table['\n'] = Kind::line_end;
        table['#'] = Kind::comment;
        return table;
    }();
    static Kind kind(char byte) { return kinds[static_cast<unsigned char>(byte)]; }

    static const char* skip_gap(const char* at);
    static const char* skip_empty_lines(const char* at, const char* end);
    static const char* find_line_end(const char* at);
    static const char* read_name(const char* at, std::string& name);
    static Number unusual_number(const TextChunk& chunk, const char* at);
    [[noreturn]] static void fail_at(const TextChunk& chunk, const char* place, std::string message, std::string help);

    const TextChunk* chunk_;
    const char* at_;
    const char* end_;
};

}  // namespace vbproc
