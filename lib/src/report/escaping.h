// Users' text must stay text wherever we show it. See also `printable` and `json_string`.
#pragma once

#include <string>
#include <string_view>

namespace vbproc {

/// As `printable`, but line ends and tabs stay.
[[nodiscard]] std::string printable_lines(std::string_view text);

/// As `printable_lines`, for an XML element's text or an attribute in double quotes.
[[nodiscard]] std::string xml_text(std::string_view text);

/// A path with `/` between its parts as the path of a URI.
[[nodiscard]] std::string percent_encoded(std::string_view path);

}  // namespace vbproc
