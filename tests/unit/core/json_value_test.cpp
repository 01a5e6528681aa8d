#include "core/json_value.h"

#include <array>
#include <limits>

#include "support/catch.h"

namespace vbproc {

TEST_CASE("floats are written as the shortest decimal that reads back", "[json]") {
    using Limits = std::numeric_limits<float>;
    CHECK(json_number(0.1F) == "0.1");
    CHECK(json_number(0.1) == "0.1");
    CHECK(json_number(640.0F) == "640");
    CHECK(json_number(-0.0F) == "-0.0");
    CHECK(JsonValue(std::array{Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()}).one_line() ==
          R"(["nan", "inf", "-inf"])");
}

TEST_CASE("any bytes become a valid JSON string", "[json]") {
    CHECK(json_string("a\"b\\c\n\x1b\x7f") == R"("a\"b\\c\n\u001b\u007f")");
    CHECK(json_string("caf\xc3\xa9") == "\"caf\xc3\xa9\"");
    CHECK(json_string("caf\xe9") == "\"caf\xef\xbf\xbd\"");  // Latin-1
    CHECK(json_string("\xc2\x9b") == R"("\u009b")");         // a terminal's CSI
}

TEST_CASE("a copy grows by itself", "[json]") {
    const JsonValue original = JsonValue::array({1});
    JsonValue copy = original;
    CHECK(copy.push(2).one_line() == "[1, 2]");
    CHECK(original.one_line() == "[1]");
}

TEST_CASE("members keep their order, and short lists stay on one line", "[json]") {
    JsonValue value = JsonValue::object({{"z", true}, {"a", std::string("text")}, {"none", std::optional<int>{}}});
    value.add("rows", std::vector<std::array<std::uint8_t, 2>>{{1, 2}, {3, 4}});
    value.add("noted", JsonValue(-1).comment("one\nline")).add("empty", JsonValue::array());

    CHECK(value.pretty() == R"({
  "z": true,
  "a": "text",
  "none": null,
  "rows": [
    [1, 2],
    [3, 4]
  ],
  "noted": -1,  // one\nline
  "empty": []
}
)");
}

}  // namespace vbproc
