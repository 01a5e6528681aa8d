// Every parser behind one signature, for libFuzzer and for the quick form in the tests.
#pragma once

#include <span>
#include <string_view>

namespace vbproc::fuzz {

struct Parser {
    std::string_view name;  ///< Also that of its folder in tests/fuzz/seeds.
    void (*parse)(std::string_view input);

    /// False if the parser refuses the input with an Error. Any other exception is a fault and comes out, as
    /// std::logic_error does for a result that breaks its contract.
    [[nodiscard]] bool accepts(std::string_view input) const;
};

[[nodiscard]] std::span<const Parser> parsers();

}  // namespace vbproc::fuzz
