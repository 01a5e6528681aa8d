#include "io/text/number_batches.h"

#include <fmt/core.h>

#include <bit>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "support/catch.h"
#include "vbproc/pipeline.h"

namespace vbproc {
namespace {

/// Calls `check` once on each instruction set, and ends on the best.
template <class Check>
void on_every_target(Check check) {
    for (std::vector<std::string> targets = simd_targets(); !targets.empty(); targets.pop_back()) {
        CAPTURE(targets.back());
        use_simd_target(targets.back());
        check();
    }
}

std::string random_digits(std::size_t count, std::mt19937& random) {
    std::string digits;
    while (digits.size() < count) digits += static_cast<char>('0' + random() % 10);
    return digits;
}

/// The bits of the numbers in the rows of three that follow the first line.
std::vector<std::uint32_t> bits_in(const std::string& rows) {
    const std::string first_line = "# a comment";
    const InputFile file("rows.txt", first_line + rows);
    TextChunk text;
    text.load_head(file, file.size());
    DecimalRows batch{.lead = text.text().substr(first_line.size(), 3), .columns = 3};
    std::vector<std::uint32_t> bits;
    const char* at = batch.lead.data();
    while (const std::size_t count = read_decimal_rows(text, at, batch)) {
        for (std::size_t i = 0; i < 3 * count; ++i) bits.push_back(std::bit_cast<std::uint32_t>(batch.values.at(i)));
    }
    return bits;
}

}  // namespace

TEST_CASE("rows of decimals give the bits that strtof gives", "[text]") {
    // These lie on or beside the middle between two floats.
    std::vector<std::string> numbers{"65536.00390625", "65536.01171875", "65536.00390626",
                                     "8388608.5",      "8388609.5",      "-0.0"};
    std::mt19937 random(7);
    while (numbers.size() < 30'000) {
        const std::string whole = random_digits(1 + random() % 7, random);
        numbers.push_back(
            fmt::format("{}{}.{}", random() % 2 == 0 ? "-" : "", whole, random_digits(random() % 9, random)));
    }
    std::string rows;
    std::vector<std::uint32_t> expected;
    for (const std::string& number : numbers) {
        rows += expected.size() % 3 == 0 ? "\nv " : " ";
        rows += number;
        expected.push_back(std::bit_cast<std::uint32_t>(std::strtof(number.c_str(), nullptr)));
    }
    on_every_target([&] { CHECK((bits_in(rows) == expected)); });
}

TEST_CASE("rows of decimals stop before any other line", "[text]") {
    const std::string other =
        GENERATE("v 1.0 2.0", "v 1.0 2.0 3.0 4.0", "v 1 2.0 3.0", "v 1.0 2.0 3.0e1", "v 1.0  2.0 3.0", "v .5 2.0 3.0",
                 "v 12345678.0 2.0 3.0", "v 1.123456789 2.0 3.0", "v --1.0 2.0 3.0", "vt 1.0 2.0 3.0", "v 1.0.2.0 3.0");
    on_every_target([&] { CHECK(bits_in("\nv 1.0 2.0 3.0\n" + other + "\nv 1.0 2.0 3.0").size() == 3); });
}

TEST_CASE("groups of digits are joined", "[text]") {
    std::mt19937 random(8);
    std::vector<std::uint64_t> groups;
    std::vector<std::uint32_t> expected;
    while (groups.size() < 1001) {
        const std::string digits = random_digits(8, random);
        groups.push_back(load_as<std::uint64_t>(digits.data()) & 0x0f0f0f0f0f0f0f0f);
        expected.push_back(static_cast<std::uint32_t>(std::stoul(digits)));
    }
    groups.resize(expected.size() + batch_slack);
    on_every_target([&] {
        std::vector<std::uint32_t> numbers(groups.size());
        join_digits(std::span{groups}.first(expected.size()), numbers.data());
        numbers.resize(expected.size());
        CHECK((numbers == expected));
    });
}

}  // namespace vbproc
