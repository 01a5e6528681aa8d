#include "core/words.h"

#include <array>
#include <vector>

#include "core/locator.h"
#include "support/catch.h"

namespace vbproc {

TEST_CASE("the nearest name is one that a slip explains", "[words]") {
    const std::array<std::string_view, 4> names{"LIGHTING", "CLIPPING", "SPECULARENABLE", "x"};
    const auto nearest = [&](std::string_view typed) {
        return std::string(nearest_name(typed, names).value_or("none"));
    };
    CHECK(nearest("lightning") == "LIGHTING");
    CHECK(nearest("CLIPIPNG") == "CLIPPING");
    CHECK(nearest("spec") == "SPECULARENABLE");
    CHECK(nearest("wireframe") == "none");
}

TEST_CASE("a DWORD is all of its text, and fits 32 bits", "[words]") {
    CHECK(parse_dword("4294967295") == 0xffffffffU);
    CHECK(parse_dword("0X1c4") == 452U);
    CHECK(parse_dword("010") == 10U);
    for (const char* text : {"", "0x", "-1", "1 ", "1.0", "4294967296", "0x100000000", "1c4"})
        CHECK_FALSE(parse_dword(text));
}

TEST_CASE("counts, lists and quotes read as English", "[words]") {
    CHECK(counted(1, "vertex", "vertices") == "1 vertex");
    CHECK(counted(0, "vertex", "vertices") == "0 vertices");
    CHECK(counted(2, "light") == "2 lights");
    CHECK(listed(std::vector<std::string>{"a"}) == "a");
    CHECK(listed(std::vector<std::string>{"a", "b", "c"}, "or") == "a, b or c");
    CHECK(in_quotes(std::string(1000, 'a')) == "'" + std::string(60, 'a') + "...'");
    CHECK(name_key("PointSize_MIN") == "pointsizemin");
    CHECK(trim(" \t\r\n").empty());
}

TEST_CASE("lines end in LF, CRLF or CR, and columns count characters", "[locator]") {
    const std::string_view text = "a\nb\r\nc\r\xc3\xa9=value\nlast";
    Locator locator{"f", text};
    CHECK(to_string(locator.at(text.size())) == "f:5:5");
    // Going back costs time, but gives the same answer.
    CHECK(to_string(locator.at(text.find('c'))) == "f:3:1");
    CHECK(locator.at(text.find('v'), 100) == Location{"f", 4, 3, "\xc3\xa9=value", 3, 5});
    CHECK(to_string(Locator{"f", text, 10}.at(2)) == "f:11:1");
}

TEST_CASE("the excerpt of a long line is a part around the mark, in whole characters", "[locator]") {
    std::string side;
    for (int i = 0; i < 500; ++i) side += "\xe2\x82\xac";
    const std::string text = side + "mark" + side;
    const Location location = Locator{"f", text}.at(side.size(), 4);
    CHECK(location.column == 501);
    CHECK(location.excerpt.size() <= 160);
    CHECK(location.excerpt.substr(location.mark_start, location.mark_length) == "mark");
    CHECK(location.mark_start % 3 == 0);
    CHECK((location.excerpt.size() - 4) % 3 == 0);
}

TEST_CASE("an error starts with as much of its place as is known", "[locator]") {
    CHECK(std::string(Error{"cause"}.what()) == "cause");
    CHECK(std::string(Error{"cause", {.file = "--set", .column = 3}}.what()) == "--set: cause");
    CHECK(std::string(Error{"cause", {.file = "a.obj", .line = 7}}.what()) == "a.obj:7: cause");
}

}  // namespace vbproc
