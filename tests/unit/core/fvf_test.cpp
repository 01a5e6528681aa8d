#include "vbproc/fvf.h"

#include "support/catch.h"
#include "support/helpers.h"
#include "vbproc/vertex_layout.h"

namespace vbproc::test {
namespace {

Fvf parsed(std::string_view text, FvfUse use = FvfUse::any) {
    Findings warnings;
    return parse_fvf(text, use, {}, warnings);
}

Findings warnings_for(std::string_view text, FvfUse use = FvfUse::any) {
    Findings warnings;
    (void)parse_fvf(text, use, {}, warnings);
    return warnings;
}

TEST_CASE("a stride is the sum of the elements' sizes", "[fvf]") {
    CHECK(Fvf{0x002}.stride() == 12);
    CHECK(Fvf{0x4002}.stride() == 16);
    CHECK(Fvf{0x1c4}.stride() == 16 + 4 + 4 + 8);
    CHECK(Fvf{0x111c}.stride() == 12 + 16 + 12 + 8);
    CHECK(Fvf{0x390402}.stride() == 12 + 12 + 16 + 4 + 8);  // sizes 1, 2, 3, 0 are 3, 4, 1 and 2 floats
}

TEST_CASE("size bits past the count of sets are dropped", "[fvf]") {
    CHECK(Fvf{0xffff0102}.code() == 0x30102);
}

TEST_CASE("an FVF is read in each of its spellings", "[fvf]") {
    for (const char* text : {"0x144", "324", "XYZRHW+DIFFUSE+TEX1", "xyzrhw, diffuse, tex1", " 0x4|0x140 ",
                             "(D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_TEX1)"}) {
        CHECK(parsed(text).code() == 0x144);
    }
    CHECK(parsed("D3DFVF_XYZ | D3DFVF_TEX2 | D3DFVF_TEXCOORDSIZE3( 1 )").code() == 0x40202);
    CHECK(error_from([] { parsed("XYZ|DIFUSE"); }).help() == "did you mean DIFFUSE?");
    CHECK(error_from([] { parsed("1c4"); }).help() == "a hexadecimal code needs its prefix: 0x1c4");
    CHECK(error_from([] { parsed("XYZ|"); }).message() == "an FVF flag is missing");
}

TEST_CASE("invalid codes are no sources", "[fvf]") {
    for (const char* text : {"0x3", "0x2002", "0x4004", "0x902", "0x9008", "0x1002", "0x14", "0x100"}) {
        CHECK_THROWS_AS(parsed(text, FvfUse::source), Error);
    }
}

TEST_CASE("values of one bit field overlap, and flags do not", "[fvf]") {
    CHECK(warnings_for("XYZ|TEX1|TEX2").at(0).message == "TEX1|TEX2 is TEX3");
    CHECK(warnings_for("XYZ|XYZRHW").at(0).message == "XYZ|XYZRHW is XYZB1");
    CHECK(warnings_for("XYZ|DIFFUSE|DIFFUSE|TEX2|TEXCOORDSIZE3(0)|TEXCOORDSIZE4(1)").empty());
}

TEST_CASE("a decimal code looks hexadecimal only if it is unusable", "[fvf]") {
    CHECK(warnings_for("144", FvfUse::destination).at(0).help == "write 0x144 for XYZRHW|DIFFUSE|TEX1");
    CHECK(warnings_for("324", FvfUse::destination).empty());
}

TEST_CASE("every code survives its text, and every valid one its declaration", "[fvf]") {
    for (std::uint32_t low = 0; low <= 0xffff; low += 7) {
        const Fvf fvf{low | low * 40503 << 16};
        REQUIRE(parsed(to_string(fvf)) == fvf);
        if (fvf_problem(fvf)) continue;
        REQUIRE(VertexLayout{fvf}.fvf() == fvf);
        REQUIRE(VertexLayout{fvf}.stride == fvf.stride());
    }
}

}  // namespace
}  // namespace vbproc::test
