// What is wrong with one token of JSON, and what to type instead.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vbproc {

struct JsonSlip {
    std::string_view part;  ///< The text to mark.
    std::string message;
    std::string help;
};

/// Whether `token` is a number, true, false or null, as JSON spells them.
[[nodiscard]] bool is_json_literal(std::string_view token);

/// For a token that stands where a value belongs, and is no punctuation. Empty if it is sound.
[[nodiscard]] std::optional<JsonSlip> slip_in_value(std::string_view token);
/// For a token that stands where a member's name belongs.
[[nodiscard]] std::optional<JsonSlip> slip_in_name(std::string_view token);
/// For a token that is wrong wherever it stands, such as a comment in another language's style.
[[nodiscard]] std::optional<JsonSlip> stray_token(std::string_view token);

}  // namespace vbproc
