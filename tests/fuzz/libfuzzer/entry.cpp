// Usage: vbproc_fuzz --parser=NAME [libFuzzer's arguments]
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>

#include "parsers/parsers.h"
#include "vbproc/threads.h"

namespace {

const vbproc::fuzz::Parser* chosen = nullptr;

}  // namespace

// libFuzzer fixes the signature, and leaves alone the arguments that start with two dashes.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {  // NOLINT(readability-non-const-parameter)
    std::string names;
    for (const vbproc::fuzz::Parser& parser : vbproc::fuzz::parsers()) {
        names.append(" ").append(parser.name);
        for (const char* argument : std::span{*argv, static_cast<std::size_t>(*argc)}) {
            if (argument == "--parser=" + std::string(parser.name)) chosen = &parser;
        }
    }
    if (chosen) return 0;
    std::cerr << "give --parser=NAME, with one of:" << names << '\n';
    std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // One thread makes coverage repeatable.
    vbproc::with_threads(1, [&] { static_cast<void>(chosen->accepts({reinterpret_cast<const char*>(data), size})); });
    return 0;
}
