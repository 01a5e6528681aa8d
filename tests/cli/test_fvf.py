"""The fvf command. Offsets and codes are worked out from d3d9types.h."""

import shutil
import subprocess

from harness import ProgramTest


def element(offset, kind, usage, index=0):
    return {"stream": 0, "offset": offset, "type": kind, "usage": usage, "usage_index": index}


POSITION = element(0, "FLOAT3", "POSITION")
PACKED = [POSITION, element(16, "DEC3N", "NORMAL"), element(20, "FLOAT16_2", "TEXCOORD")]


class Describing(ProgramTest):
    def test_text_is_a_c_header(self):
        self.assertEqual(
            self.vbproc("fvf", "0x144").stdout,
            """\
/* 0x144 (324) is XYZRHW|DIFFUSE|TEX1
   28 bytes a vertex

   offset  bytes  element    type
   0       16     position   FLOAT4
   16      4      diffuse    D3DCOLOR
   20      8      texcoord0  FLOAT2
*/
#include <assert.h>
#include <stddef.h>
#include <stdint.h>

struct Vertex {
    float position[4];
    uint32_t diffuse; /* 0xAARRGGBB */
    float texcoord0[2];
};
static_assert(sizeof(struct Vertex) == 28, "stride");
static_assert(offsetof(struct Vertex, position) == 0, "position");
static_assert(offsetof(struct Vertex, diffuse) == 16, "diffuse");
static_assert(offsetof(struct Vertex, texcoord0) == 20, "texcoord0");

#ifdef D3DDECL_END /* from d3d9.h */
#define VERTEX_FVF (D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_TEX1)
static const D3DVERTEXELEMENT9 vertex_elements[] = {
    {0, 0, D3DDECLTYPE_FLOAT4, D3DDECLMETHOD_DEFAULT, D3DDECLUSAGE_POSITIONT, 0},
    {0, 16, D3DDECLTYPE_D3DCOLOR, D3DDECLMETHOD_DEFAULT, D3DDECLUSAGE_COLOR, 0},
    {0, 20, D3DDECLTYPE_FLOAT2, D3DDECLMETHOD_DEFAULT, D3DDECLUSAGE_TEXCOORD, 0},
    D3DDECL_END()
};
#endif
""",
        )

    def test_the_header_compiles_as_c_and_as_cpp(self):
        compiler = shutil.which("gcc") or shutil.which("clang") or self.skipTest("no compiler")
        sources = [
            ["XYZB5+LASTBETA_UBYTE4+NORMAL+PSIZE+DIFFUSE+SPECULAR+TEX3+TEXCOORDSIZE1(0)+TEXCOORDSIZE4(2)"],
            ["XYZB2+LASTBETA_D3DCOLOR"],
            ["--src-decl", self.write("packed.json", PACKED)],
        ]
        headers = [self.write(f"{n}.h", self.vbproc("fvf", *words).stdout) for n, words in enumerate(sources)]
        for language in (["-xc", "-std=c11"], ["-xc++"]):
            subprocess.run([compiler, *language, "-fsyntax-only", "-Werror", *headers], cwd=self.dir, check=True)

    def test_json_gives_elements_that_serve_as_a_declaration(self):
        report = self.report("fvf", "XYZB2|LASTBETA_UBYTE4|NORMAL")
        self.assertEqual(report["fvf"], "XYZB2|LASTBETA_UBYTE4|NORMAL")
        self.assertEqual((report["fvf_code"], report["stride"]), (0x1018, 32))
        blending = [element(12, "FLOAT1", "BLENDWEIGHT"), element(16, "UBYTE4", "BLENDINDICES")]
        self.assertEqual(report["elements"], [POSITION, *blending, element(20, "FLOAT3", "NORMAL")])
        self.assertEqual(self.report("fvf", "--src-decl", self.write("d.json", report["elements"]))["fvf_code"], 0x1018)

    def test_flags_may_come_as_several_words(self):
        for words in (["XYZ", "NORMAL", "TEX1"], ["D3DFVF_XYZ", "|", "D3DFVF_NORMAL", "+TEX1"], ["274"]):
            self.assertEqual(self.report("fvf", *words)["fvf_code"], 0x112)

    def test_a_declaration_with_no_fvf_says_why(self):
        swapped = [POSITION, element(12, "FLOAT2", "TEXCOORD"), element(20, "FLOAT3", "NORMAL")]
        report = self.report("fvf", "--src-decl", self.write("d.json", swapped))
        self.assertIsNone(report["fvf_code"])
        self.assertEqual(
            report["why_no_fvf"],
            "it has NORMAL 0 as FLOAT3 at offset 20, where an FVF has NORMAL 0 as FLOAT3 at offset 12"
        )

    def test_a_code_with_no_position_is_decoded_and_an_invalid_one_is_refused(self):
        report = self.report("fvf", "144")
        self.assertEqual((report["fvf"], report["findings"][0]["rule"]), ("NORMAL|SPECULAR", "fvf-looks-hexadecimal"))
        self.assertIn("XYZRHW cannot be combined with NORMAL", self.vbproc("fvf", "0x14", status=2).stderr)

    def test_an_unknown_flag_says_what_is_valid(self):
        for code, advice in {
            "XYZ+TEX9": "from TEX0 to TEX8",
            "XYZ+TEX1+TEXCOORDSIZE3": "write TEXCOORDSIZEn(i)",
            "XYZ+TEX1+TEXCOORDSIZE3(8)": "the set i from 0 to 7",
            "XYZ+NORMALS": "did you mean NORMAL?",
            "layout.json": "--src-decl",
            "0x1ffffffff": "32-bit number",
        }.items():
            self.assertIn(advice, self.vbproc("fvf", code, status=2).stderr)

    def test_exactly_one_question_must_be_asked(self):
        for words in ([], ["0x2", "--stride", "12"]):
            self.assertIn("exactly one of", self.vbproc("fvf", *words, status=2).stderr)


class Strides(ProgramTest):
    def test_the_usual_codes_come_first(self):
        for stride, usual in {12: [0x2], 20: [0x102, 0x44], 24: [0x12, 0x142], 32: [0x112, 0x1C4], 36: [0x152]}.items():
            codes = [candidate["fvf_code"] for candidate in self.report("fvf", "--stride", stride)["candidates"]]
            self.assertEqual(codes[0], usual[0])
            self.assertLessEqual(set(usual), set(codes[:5]))

    def test_listed_codes_have_that_stride(self):
        for stride in (44, 184):
            for candidate in self.report("fvf", "--stride", stride)["candidates"]:
                self.assertEqual(self.report("fvf", candidate["fvf_code"])["stride"], stride)

    def test_an_impossible_stride_says_what_is_valid(self):
        for stride in (0, 30, 188):
            self.assertIn("a multiple of 4 from 12 to 184", self.vbproc("fvf", "--stride", stride, status=2).stderr)
