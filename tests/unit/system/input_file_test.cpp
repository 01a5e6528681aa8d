#include "system/input_file.h"

#include <array>

#include "support/catch.h"
#include "support/helpers.h"

namespace vbproc {

TEST_CASE("a file reads the same from the disk and from memory", "[input]") {
    const test::ScratchFolder folder;
    const std::filesystem::path path = folder.write("digits", "0123456789");
    for (const InputFile& file : {InputFile{path}, InputFile{path, "0123456789"}}) {
        CHECK(file.head(100) == "0123456789");
        const InputFile rest = file.skipping(3).skipping(1);
        CHECK(rest.size() == 6);
        std::array<char, 2> pair{};
        const auto read_at = [&](std::uint64_t offset) { rest.read(offset, std::as_writable_bytes(std::span{pair})); };
        read_at(4);
        CHECK(pair == std::array{'8', '9'});
        CHECK(test::error_from([&] { read_at(5); }).message() == "the file is cut off: it ends at byte 10");
        CHECK_THROWS_AS(read_at(~std::uint64_t{0}), Error);
    }
}

TEST_CASE("a file of several reads arrives whole", "[input]") {
    std::string contents((9UZ << 20) + 1, 'a');
    for (std::size_t i = 0; i < contents.size(); i += 4093) contents[i] = static_cast<char>(i % 251);
    const test::ScratchFolder folder;
    const Buffer<char> bytes = InputFile{folder.write("large", contents)}.read_all();
    const bool same = std::string_view{bytes.data(), bytes.size()} == contents;
    CHECK(same);
}

TEST_CASE("a missing file and a folder are errors that name the path", "[input]") {
    const test::ScratchFolder folder;
    for (const std::filesystem::path& path : {folder.path() / "missing", folder.path()}) {
        const Error error = test::error_from([&] { static_cast<void>(InputFile{path}); });
        CHECK(error.message().starts_with("cannot read this file: "));
        CHECK(error.location().file == path.string());
    }
}

}  // namespace vbproc
