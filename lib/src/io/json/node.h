// JSON that people write, as a tree in which every value knows its place. Too slow for vertices.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/locator.h"
#include "system/input_file.h"
#include "vbproc/error.h"

namespace vbproc {

/// The text that nodes were read from.
class JsonSource {
public:
    /// Keeps `text`. A `first_line` of 0 is for a command-line argument, which has no lines.
    JsonSource(std::string file, std::string&& text, std::uint64_t first_line = 1);
    /// Refers to `text`, which must outlive all nodes.
    JsonSource(std::string file, std::string_view text);

    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::uint64_t first_line() const { return first_line_; }
    /// Marks `part`, which lies inside the text. Quick in any order, and from any thread.
    [[nodiscard]] Location locate(std::string_view part) const;

private:
    std::string file_;
    std::string kept_;
    std::string_view text_;
    std::uint64_t first_line_ = 1;
    mutable std::mutex mutex_;
    mutable std::vector<Locator> checkpoints_;  ///< At even steps through the text, as far as has been asked.
};

/// A value. Each `as_` function throws an Error that points at it and says what was expected and what was found.
struct JsonNode {
    enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

    Kind kind = Kind::null;
    bool is_member = false;
    std::string key;                 ///< A member's name.
    std::string text;                ///< A string's contents.
    std::vector<JsonNode> children;  ///< Items or members, as written: see JsonFields for checking their names.
    std::string_view spelling;       ///< The value as it stands in the source.
    std::string_view key_spelling;   ///< Its name there; an item has that of its list.
    std::shared_ptr<const JsonSource> source;

    [[nodiscard]] bool is_null() const { return kind == Kind::null; }
    [[nodiscard]] bool is_number() const { return kind == Kind::number; }
    [[nodiscard]] bool is_string() const { return kind == Kind::string; }
    [[nodiscard]] bool is_array() const { return kind == Kind::array; }
    [[nodiscard]] bool is_object() const { return kind == Kind::object; }

    /// Marks the value.
    [[nodiscard]] Location location() const { return source->locate(spelling); }
    /// Marks a member's name.
    [[nodiscard]] Location key_location() const { return source->locate(key_spelling); }
    /// Marks a member's name and value, or an item.
    [[nodiscard]] Location whole_location() const;

    /// "'range' must be `expected`, but is the string 'far'".
    [[nodiscard]] Error mismatch(std::string_view expected, std::string help = {}) const;

    /// true, false, 0, 1, or "TRUE" and "FALSE" in any case.
    [[nodiscard]] bool as_bool() const;
    /// A number, correctly rounded, or "nan", "inf" or "-inf".
    [[nodiscard]] float as_float() const;
    [[nodiscard]] double as_double() const;
    /// A whole number, or a string that holds a decimal or 0x-prefixed one.
    [[nodiscard]] std::uint32_t as_dword(std::uint32_t most = std::numeric_limits<std::uint32_t>::max()) const;
    [[nodiscard]] const std::string& as_string() const;
    [[nodiscard]] std::span<const JsonNode> as_array() const;
    [[nodiscard]] std::span<const JsonNode> as_object() const;
};

/// A cap on the size of a tree, for a kind of file that is never large.
struct JsonLimit {
    std::size_t values = std::numeric_limits<std::size_t>::max();
    std::string_view help;
};

// All of these allow comments, and throw what `require_json_syntax` does.

/// The file may have a byte order mark, and be UTF-16.
[[nodiscard]] JsonNode read_json(const InputFile& file, const JsonLimit& limit = {});
/// `text` is UTF-8, and is called `file` in messages.
[[nodiscard]] JsonNode parse_json(std::string text, std::string file);
/// Reads the one value `part`, which lies inside the source's text.
[[nodiscard]] JsonNode parse_json(const std::shared_ptr<const JsonSource>& source, std::string_view part,
                                  const JsonLimit& limit = {});

}  // namespace vbproc
