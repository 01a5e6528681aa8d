#include "io/text/line_scanner.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "core/locator.h"
#include "support/catch.h"

namespace vbproc {
namespace {

/// The words that the scanner does not read as the C library does.
std::vector<std::string> misread(const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words) text += word + ' ';
    const InputFile file("numbers", text);
    TextChunk chunk;
    chunk.load_head(file, text.size());
    LineScanner line(chunk);
    DigitReader decimals;
    std::vector<std::string> wrong;
    for (const std::string& word : words) {
        const float expected = std::strtof(word.c_str(), nullptr);
        if (std::bit_cast<std::uint32_t>(line.number(decimals)) != std::bit_cast<std::uint32_t>(expected))
            wrong.push_back(word);
    }
    return wrong;
}

std::string random_lines(std::mt19937& random, std::size_t size) {
    const std::vector<std::string> ends{"\n", "\r\n", "\r", "\n\n", " \\\n", "\\ \r\n", "  \n"};
    std::string text;
    while (text.size() < size) text += std::string(random() % 40, 'x') + ends[random() % ends.size()];
    return text;
}

}  // namespace

TEST_CASE("every way of printing a number is read as the nearest float", "[text]") {
    std::mt19937 random(1);
    std::vector<std::string> words{"0",
                                   "-0.0",
                                   "+1",
                                   "1.",
                                   ".5",
                                   "-.5",
                                   "1e-003",
                                   "1E+2",
                                   "16777217",
                                   "1e-45",
                                   "1e-60",
                                   "3.4028235e38",
                                   "0.00000000000000000000000000000000000000000012",
                                   "18446744073709551617",
                                   "000000000000000000001.5"};
    for (int i = 0; i < 20'000; ++i) {
        const double value = std::ldexp(static_cast<std::int32_t>(random()), static_cast<int>(random() % 90) - 80) / 3;
        const std::size_t digits = random() % 24;
        words.push_back(fmt::format("{:.{}f}", value, digits));
        words.push_back(fmt::format("{:.{}e}", value, digits));
    }
    CHECK(misread(words).empty());
}

TEST_CASE("a number next to the middle between two floats is not rounded twice", "[text]") {
    std::mt19937 random(2);
    std::vector<std::string> words;
    for (int i = 0; i < 20'000; ++i) {
        const float below = std::ldexp(static_cast<float>(random()), static_cast<int>(random() % 100) - 90);
        const double middle = (double{below} + std::nextafter(below, 2 * below)) / 2;
        words.push_back(fmt::format("{:.{}e}", middle, 13 + random() % 5));
    }
    CHECK(misread(words).empty());
}

TEST_CASE("chunks hold every byte once, and never part a continued line", "[text]") {
    std::mt19937 random(3);
    for (int round = 0; round < 6; ++round) {
        const std::string long_line(round % 2 == 0 ? 0 : 600'000, 'y');
        const std::string text = random_lines(random, 300'000) + long_line + random_lines(random, 600'000) + "end";
        const InputFile file("lines", text);
        std::string joined;
        TextChunk chunk;
        for (std::size_t index = 0; index < TextChunk::count(file); ++index) {
            chunk.load_lines(file, index);
            if (!joined.empty() && !chunk.text().empty()) {
                const std::size_t line_end = joined.size() - (joined.ends_with("\r\n") ? 2 : 1);
                CHECK((joined.back() == '\n' || joined.back() == '\r'));
                CHECK(joined[joined.find_last_not_of(' ', line_end - 1)] != '\\');
            }
            joined += chunk.text();
        }
        CHECK((joined == text));
    }
}

TEST_CASE("a place in a file is the one that a pass over its whole text gives", "[text]") {
    std::mt19937 random(4);
    const std::string text = random_lines(random, 300'000);
    const InputFile file("lines", text);
    Locator locator("lines", text);
    for (const std::size_t start : {0, 262'100}) {
        for (std::size_t offset = start; offset < start + 90; ++offset) {
            CAPTURE(offset);
            CHECK(locate(file, offset, 2) == locator.at(offset, 2));
        }
    }
}

}  // namespace vbproc
