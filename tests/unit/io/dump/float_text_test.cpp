#include "io/dump/float_text.h"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "support/catch.h"

namespace vbproc::test {

TEST_CASE("floats are printed just as std::to_chars prints them", "[dump]") {
    std::vector<float> values{0, 0.5F, 1.000005F, 999.9995F, 99999.95F, 1024.125F, 1e-45F, 3.4028235e38F};
    for (const float round : {1e-4F, 1e-3F, 1e-2F, 0.1F, 1.0F, 10.0F, 100.0F, 1e3F, 1e4F, 1e5F, 1e6F}) {
        values.insert(values.end(), {std::nextafter(round, 0.0F), round, std::nextafter(round, 1e9F), 7 * round});
    }
    std::mt19937 random{5};
    for (int i = 0; i < 50'000; ++i) {
        const auto bits = static_cast<std::uint32_t>(0x39000000 + random() % 0x10000000);  // 1e-4 to 5e5
        values.push_back(std::bit_cast<float>(bits & 0xffffffff << random() % 20) * (i % 2 == 0 ? 1.0F : -1.0F));
    }

    std::string ours;
    std::string theirs;
    std::array<char, float_text_room> text{};
    for (const float value : values) {
        char* const end = text.data() + text.size();
        ours.assign(text.data(), print_shortest(text.data(), value)) += ' ';
        ours.append(text.data(), print_six_digits(text.data(), value));
        theirs.assign(text.data(), std::to_chars(text.data(), end, value).ptr) += ' ';
        theirs.append(text.data(), std::to_chars(text.data(), end, value, std::chars_format::general, 6).ptr);
        if (ours != theirs) break;
    }
    CHECK(ours == theirs);
}

}  // namespace vbproc::test
