// Whatever is done to a seed, its parser must give a sound result or an Error. Under the sanitize preset this also
// finds reads out of bounds.
#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "parsers/parsers.h"
#include "support/catch.h"
#include "system/input_file.h"
#include "vbproc/threads.h"

namespace vbproc::fuzz {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

/// Calls `check` with each file in `folder`/NAME of each parser.
void for_each_file(const fs::path& folder, const std::function<void(const Parser&, const std::string&)>& check) {
    for (const Parser& parser : parsers()) {
        if (!fs::exists(folder / parser.name)) continue;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder / parser.name)) {
            INFO(entry.path());
            const InputFile file{entry.path()};
            with_threads(1, [&] { check(parser, file.head(file.size())); });
        }
    }
}

/// A slip of the kind that breaks counts, ranges and nesting.
void mutate(std::string& text, std::mt19937& random) {
    constexpr std::array pieces{"0"sv,
                                "-1"sv,
                                "4294967295"sv,
                                "99999999999999999999"sv,
                                "1e39"sv,
                                "nan"sv,
                                "{"sv,
                                "}"sv,
                                "["sv,
                                R"(")"sv,
                                ","sv,
                                "\n"sv,
                                R"(\)"sv,
                                "\0"sv,
                                "\xff\xff\xff\x7f"sv};
    const std::size_t at = random() % (text.size() + 1);
    const std::size_t length = 1 + random() % 12;
    const std::size_t other = random() % (text.size() + 1);
    const std::string_view piece = pieces[random() % pieces.size()];
    switch (random() % 6) {
        case 0:
            text.erase(at, length);
            break;
        case 1:
            text.insert(at, text.substr(other, 4 * length));
            break;
        case 2:
            text.insert(at, piece);
            break;
        case 3:
            text.replace(at, piece.size(), piece);
            break;
        case 4:
            text.replace(std::min(text.find_first_of("0123456789", at), text.size()), 1, std::to_string(length - 1));
            break;
        default:
            text.replace(at, 1, 1, static_cast<char>(other));
    }
}

TEST_CASE("each parser has seeds, and accepts them", "[fuzz]") {
    for (const Parser& parser : parsers()) CHECK_FALSE(fs::is_empty(fs::path{"tests/fuzz/seeds"} / parser.name));
    for_each_file("tests/fuzz/seeds",
                  [](const Parser& parser, const std::string& seed) { CHECK_NOTHROW(parser.parse(seed)); });
}

TEST_CASE("a seed can be cut at any length", "[fuzz]") {
    for_each_file("tests/fuzz/seeds", [](const Parser& parser, const std::string& seed) {
        // Captures start with long lists of names, so they cannot be small.
        constexpr std::size_t small = 4096;
        const std::size_t step = seed.size() <= small ? 1 : seed.size() / 200;
        for (std::size_t length = 0; length < seed.size(); length += step) {
            CAPTURE(length);
            REQUIRE_NOTHROW(parser.accepts(seed.substr(0, length)));
        }
    });
}

TEST_CASE("a seed can be mutated", "[fuzz]") {
    for_each_file("tests/fuzz/seeds", [](const Parser& parser, const std::string& seed) {
        std::mt19937 random{static_cast<std::uint32_t>(seed.size())};
        for (int round = 0; round < 400; ++round) {
            std::string text = seed;
            for (int slip = 0; slip <= round % 3; ++slip) mutate(text, random);
            CAPTURE(round);
            REQUIRE_NOTHROW(parser.accepts(text));
        }
    });
}

TEST_CASE("what the fuzzer has found stays mended", "[fuzz]") {
    for_each_file("tests/fuzz/finds",
                  [](const Parser& parser, const std::string& find) { CHECK_NOTHROW(parser.accepts(find)); });
}

}  // namespace
}  // namespace vbproc::fuzz
