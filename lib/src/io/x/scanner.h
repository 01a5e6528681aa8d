// The tokens of a .x file. The text and binary forms have the same grammar, so one parser reads both through this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "io/scene/expansion.h"
#include "system/input_file.h"

namespace vbproc::x {

/// Commas and semicolons are no tokens: exporters write any number of either, and counts make them needless.
enum class TokenKind : std::uint8_t { end, open, close, name, string, number, guid };

struct Token {
    TokenKind kind = TokenKind::end;
    std::size_t position = 0;
    std::string_view text;  ///< Of a name, a string or a GUID. It lasts as long as the scanner.
};

/// What the numbers being read must be, for checks and messages.
struct Numbering {
    std::string_view item;  ///< "vertex".
    std::string_view items;
    std::uint64_t count = std::uint64_t{1} << 32;  ///< Each number is below this.
};

/// Every function throws a located Error for what it cannot read.
class Scanner {
public:
    virtual ~Scanner() = default;

    [[nodiscard]] virtual Token peek() = 0;
    /// Moves past the token that `peek` gives, or past a binary list of numbers.
    virtual Token take() = 0;
    /// Takes the words up to a brace or a GUID. Some exporters put spaces in names, or start them with digits.
    virtual std::string_view take_name() = 0;

    virtual void read_floats(std::span<float> into) = 0;
    virtual void read_dwords(std::span<std::uint32_t> into, const Numbering& numbering) = 0;

    /// An upper bound, from the bytes that are left.
    [[nodiscard]] virtual std::size_t numbers_left() const = 0;
    /// Where the next token is, or the blanks before it.
    [[nodiscard]] virtual std::size_t position() const = 0;
    [[nodiscard]] virtual Location locate(std::size_t position) = 0;
    [[nodiscard]] virtual Error error_at(std::size_t position, std::string message) = 0;

    [[nodiscard]] std::uint32_t read_dword(const Numbering& numbering = {});
    /// Reads how many `items` follow, and checks that the file has room for them.
    [[nodiscard]] std::size_t read_count(std::string_view items, std::size_t numbers_each);

    /// For the next token.
    [[nodiscard]] Error unexpected(std::string_view expected);

protected:
    [[nodiscard]] Error out_of_range(std::size_t position, std::uint32_t number, const Numbering& numbering);
};

/// Reads the header, and undoes any compression.
[[nodiscard]] std::unique_ptr<Scanner> open_scanner(const InputFile& file, const ExpansionLimit& limit);

inline constexpr std::size_t header_size = 16;

/// `contents` has the header, and is not compressed.
[[nodiscard]] std::unique_ptr<Scanner> scan_text(Buffer<char> contents, std::size_t header_end, Location file);
[[nodiscard]] std::unique_ptr<Scanner> scan_binary(Buffer<char> contents, bool doubles, Location file);

}  // namespace vbproc::x
