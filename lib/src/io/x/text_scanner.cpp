#include <algorithm>
#include <array>
#include <utility>

#include "core/locator.h"
#include "core/words.h"
#include "io/text/numbers.h"
#include "io/text/quick_numbers.h"
#include "io/x/scanner.h"

namespace vbproc::x {
namespace {

enum class CharKind : std::uint8_t { word, blank, comment, punctuation };

constexpr std::array<CharKind, 256> char_kinds = [] {
    std::array<CharKind, 256> kinds{};
    for (std::size_t control = 0; control <= ' '; ++control) kinds[control] = CharKind::blank;
    kinds[','] = kinds[';'] = CharKind::blank;
    kinds['#'] = kinds['/'] = CharKind::comment;
    kinds['{'] = kinds['}'] = kinds['"'] = kinds['<'] = CharKind::punctuation;
    return kinds;
}();

CharKind kind_of(char c) {
    return char_kinds[static_cast<unsigned char>(c)];
}

/// A blank that stops any number before it while `scan_float_quickly` still has its eight bytes to look ahead.
const char* last_quick_place(std::span<const char> text) {
    std::size_t place = std::max<std::size_t>(text.size(), 9) - 9;
    while (place > 0 && kind_of(text[place]) != CharKind::blank) --place;
    return text.data() + place;
}

/// Whether a field is spelled as `-0,5`.
bool is_decimal_comma(std::string_view field) {
    field = trim(field);
    const std::size_t comma = field.find(',');
    return comma != std::string_view::npos && comma > 0 && comma + 1 < field.size() && comma == field.rfind(',') &&
           field.find_first_not_of("-,0123456789") == std::string_view::npos;
}

/// One such field could be a list of two indices, but two in a row are part of a vector.
bool has_decimal_commas(std::string_view text) {
    bool after_one = false;
    for (std::size_t end = text.find(';'); end != std::string_view::npos; end = text.find(';')) {
        const bool found = is_decimal_comma(text.substr(0, end));
        if (found && after_one) return true;
        after_one = found;
        text.remove_prefix(end + 1);
    }
    return false;
}

class TextScanner final : public Scanner {
public:
    TextScanner(Buffer<char> contents, std::size_t header_end, Location file)
        : contents_(std::move(contents)),
          next_(contents_.data() + header_end),
          end_(contents_.data() + contents_.size()),
          quick_end_(last_quick_place(contents_)),
          locator_(std::move(file.file), text()) {}

    Token peek() override {
        next_ = skip_blanks(next_);
        return token_at(next_).first;
    }

    Token take() override {
        const auto [token, after] = token_at(skip_blanks(next_));
        next_ = after;
        return token;
    }

    std::string_view take_name() override {
        if (peek().kind == TokenKind::string) return take().text;
        const char* start = next_;
        const char* stop = start;
        for (Token word = peek(); word.kind == TokenKind::name || word.kind == TokenKind::number; word = peek()) {
            // A name ends with its line, so that a lost brace does not swallow the data after it.
            if (std::any_of(stop, next_, [](char c) { return c != ' ' && c != '\t' && c != ','; })) break;
            stop = next_ += word.text.size();
        }
        return {start, stop};
    }

    void read_floats(std::span<float> into) override {
        const char* at = next_;
        DigitReader decimals;
        for (float& value : into) {
            const char* start = skip_blanks(at);
            at = start < quick_end_ ? scan_float_quickly(start, decimals, value) : nullptr;
            if (at && kind_of(*at) == CharKind::blank) continue;
            at = scan_float(start, end_, value);
            if (!at || !ends_number(at)) refuse_number(start, "a number");
            if (overflowed(value, {start, at})) refuse_number(start, "a number that fits a 32-bit float");
        }
        next_ = at;
    }

    void read_dwords(std::span<std::uint32_t> into, const Numbering& numbering) override {
        const char* at = next_;
        // A face's count and its indices take turns, and differ in length.
        DigitReader& digits = into.size() == 1 ? count_digits_ : index_digits_;
        for (std::uint32_t& number : into) {
            const char* start = skip_blanks(at);
            std::uint64_t value = 0;
            at = start < quick_end_ ? digits.read(start, value) : start;
            number = static_cast<std::uint32_t>(value);
            if (at == start || at - start > 9 || kind_of(*at) != CharKind::blank) [[unlikely]] {
                at = scan_dword(start, number);
                if (!at || !ends_number(at)) refuse_number(start, "a whole number of 32 bits");
            }
            if (number >= numbering.count) throw out_of_range(offset_of(start), number, numbering);
        }
        next_ = at;
    }

    std::size_t numbers_left() const override { return (end_ - next_) / 2; }
    std::size_t position() const override { return offset_of(next_); }

    Location locate(std::size_t position) override {
        const char* start = skip_blanks(contents_.data() + position);
        return locator_.at(offset_of(start), std::max<std::size_t>(word_end(start) - start, 1));
    }

    Error error_at(std::size_t position, std::string message) override {
        // Commas separate values, so the parser only notices these when the counts no longer fit.
        constexpr std::size_t sample_size = 1 << 20;
        const bool commas = has_decimal_commas(text().substr(0, sample_size));
        return Error{std::move(message), locate(position),
                     commas ? "the file seems to have decimal commas: export it again with decimal points" : ""};
    }

private:
    std::string_view text() const { return {contents_.data(), contents_.size()}; }
    std::size_t offset_of(const char* place) const { return place - contents_.data(); }
    bool starts_slashes(const char* at) const { return end_ - at > 1 && at[0] == '/' && at[1] == '/'; }
    bool ends_number(const char* at) const {
        return at == end_ || kind_of(*at) == CharKind::blank || *at == '}' || *at == '{' || starts_slashes(at) ||
               (*at == '#' && at[-1] != '.');
    }

    [[gnu::always_inline]] const char* skip_blanks(const char* at) const {
        while (at != end_ && kind_of(*at) == CharKind::blank) ++at;
        return at != end_ && kind_of(*at) == CharKind::comment ? skip_comments(at) : at;
    }

    [[gnu::noinline]] const char* skip_comments(const char* at) const {
        while (at != end_ && (*at == '#' || starts_slashes(at))) {
            at = std::find_if(at, end_, [](char c) { return c == '\n' || c == '\r'; });
            at = std::find_if(at, end_, [](char c) { return kind_of(c) != CharKind::blank; });
        }
        return at;
    }

    const char* word_end(const char* at) const {
        while (at != end_ && (kind_of(*at) == CharKind::word || kind_of(*at) == CharKind::comment)) {
            if (starts_slashes(at)) break;
            ++at;
        }
        return at;
    }

    /// Some exporters print the DWORDs of FVFData and DeclData as signed. Null if there is no number that fits.
    const char* scan_dword(const char* at, std::uint32_t& number) const {
        constexpr std::uint64_t too_large = std::uint64_t{1} << 32;
        const bool negative = at != end_ && *at == '-';
        if (negative || (at != end_ && *at == '+')) ++at;
        const char* digits = at;
        std::uint64_t value = 0;
        for (; at != end_ && is_digit(*at) && value < too_large; ++at) value = value * 10 + (*at - '0');
        if (at == digits || value > (negative ? too_large / 2 : too_large - 1)) return nullptr;
        number = static_cast<std::uint32_t>(negative ? 0 - value : value);
        return at;
    }

    [[noreturn]] void refuse_number(const char* start, std::string_view expected) {
        next_ = start;
        throw unexpected(expected);
    }

    /// The token, and where it ends.
    std::pair<Token, const char*> token_at(const char* at) {
        const std::size_t position = offset_of(at);
        if (at == end_) return {{TokenKind::end, position}, at};
        if (*at == '{') return {{TokenKind::open, position}, at + 1};
        if (*at == '}') return {{TokenKind::close, position}, at + 1};
        if (*at == '"' || *at == '<') {
            const bool quoted = *at == '"';
            const char* last = std::find(at + 1, end_, quoted ? '"' : '>');
            if (last == end_) throw error_at(position, quoted ? "this string never ends" : "this GUID never ends");
            return {{quoted ? TokenKind::string : TokenKind::guid, position, {at + 1, last}}, last + 1};
        }
        const char* after = word_end(at);
        const bool numeric = is_digit(*at) || *at == '-' || *at == '+' || *at == '.';
        return {{numeric ? TokenKind::number : TokenKind::name, position, {at, after}}, after};
    }

    Buffer<char> contents_;
    const char* next_;
    const char* end_;
    const char* quick_end_;
    Locator locator_;
    DigitReader count_digits_;
    DigitReader index_digits_;
};

}  // namespace

std::unique_ptr<Scanner> scan_text(Buffer<char> contents, std::size_t header_end, Location file) {
    return std::make_unique<TextScanner>(std::move(contents), header_end, std::move(file));
}

}  // namespace vbproc::x
