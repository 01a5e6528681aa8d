// The JSON that we write: reports, states, dump headers. Reading is in io/json.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vbproc {

/// The shortest decimal that reads back to the same value; "nan", "inf" and "-inf" are strings.
[[nodiscard]] std::string json_number(float value);
[[nodiscard]] std::string json_number(double value);

/// In double quotes, with control characters escaped and bytes that are not UTF-8 replaced by U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);

/// A value to be printed. An object's members keep the order in which they were added.
///
///     JsonValue report = JsonValue::object({{"version", 1}, {"bounds", std::array{low, high}}});
///     report.add("findings", JsonValue::array()).add("output", std::optional<std::string>{});
class JsonValue {
public:
    struct Member;

    /// null.
    JsonValue() = default;
    JsonValue(std::same_as<bool> auto value) : text_(value ? "true" : "false") {}
    template <std::integral T>
        requires(!std::same_as<T, bool>)
    JsonValue(T value) : text_(std::to_string(value)) {}
    JsonValue(float value) : text_(json_number(value)) {}
    JsonValue(double value) : text_(json_number(value)) {}
    JsonValue(std::convertible_to<std::string_view> auto const& text) : text_(json_string(text)) {}
    /// null if it is empty.
    template <class T>
    JsonValue(const std::optional<T>& value) : JsonValue(value ? JsonValue(*value) : JsonValue()) {}
    /// An array, from a vector, array or span of anything that converts.
    template <class Items>
        requires requires(const Items& items) { items.data(); } && (!std::convertible_to<Items, std::string_view>)
    JsonValue(const Items& items) : kind_(Kind::array) {
        for (const auto& item : items) push(item);
    }

    [[nodiscard]] static JsonValue array(std::initializer_list<JsonValue> items = {});
    [[nodiscard]] static JsonValue object(std::initializer_list<Member> members = {});

    /// Appends an item to an array.
    JsonValue& push(JsonValue item);
    /// Appends a member to an object, which must not have this key yet.
    JsonValue& add(std::string_view key, JsonValue value);
    /// Appends the members of another object, or the items of another array.
    JsonValue& append(const JsonValue& other);
    /// Sets a one-line `//` comment, which `pretty` prints beside an item or member. Only state files may have them.
    JsonValue& comment(std::string_view text);

    /// Whether an array or object holds nothing.
    [[nodiscard]] bool empty() const { return children().empty(); }

    /// On one line, with no line end.
    [[nodiscard]] std::string one_line() const;
    /// Indented by two spaces a level, with short lists of numbers and words on one line. Ends in a line end.
    [[nodiscard]] std::string pretty() const;

    /// Whether both print the same.
    [[nodiscard]] bool operator==(const JsonValue& other) const { return one_line() == other.one_line(); }

private:
    enum class Kind : std::uint8_t { scalar, array, object };

    [[nodiscard]] std::span<const JsonValue> children() const;
    [[nodiscard]] bool fits_one_line(std::size_t depth) const;
    void print_line(std::string& out) const;
    void print_indented(std::string& out, std::size_t depth) const;

    Kind kind_ = Kind::scalar;
    std::string text_ = "null";  ///< A scalar as it is printed.
    std::string label_;          ///< A member's `"key": `.
    std::string comment_;
    /// Copies share these until one of them grows, since a report may list 100,000 subsets.
    std::shared_ptr<std::vector<JsonValue>> children_;
};

struct JsonValue::Member {
    std::string_view key;
    JsonValue value;
};

}  // namespace vbproc
