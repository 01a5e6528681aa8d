"""`vbproc inspect`: describing, converting and guessing."""

import math
import os
import struct

from harness import ROOT, SAMPLES, ProgramTest

STORED = ROOT / "tests" / "stored" / "v1"


class Describing(ProgramTest):
    def text(self, name):
        return self.vbproc("inspect", self.write(name, (STORED / name).read_bytes())).stdout

    def test_a_dump(self):
        self.assertEqual(self.text("dump.vbd"), """\
dump.vbd: a dump of 3 vertices and 1 triangle
  FVF          0x144 XYZRHW|DIFFUSE|TEX1
  stride       28 bytes
  texcoords    stage 0 reads set 0
  viewport     640x480 at (0, 0), z 0 to 1
  fog colour   0xff405060
  extents      x 320 to 480.5, y 120 to 360
  clipping     1 vertex is outside the frustum, and stored in clip space

  offset  element    type      range of each component
  0       position   FLOAT4    -3 to 480.5, 1 to 360, 0.5 to 0.75, 0.125 to 2
  16      diffuse    D3DCOLOR  0 to 1, 0 to 0.502, 0 to 0.1882, 0 to 1
  20      texcoord0  FLOAT2    0 to 0.1, 0 to 1; 2 values are infinite or NaN
""")

    def test_a_mesh_with_bones_and_no_fvf(self):
        self.assertEqual(self.text("mesh.vbd"), """\
mesh.vbd: a mesh of 3 vertices and 1 triangle
  FVF          none: it has TEXCOORD 0 as FLOAT16_2 at offset 16, where an FVF has TEXCOORD 0 as FLOAT2 at offset 16
  stride       24 bytes
  subset       gold: 1 triangle from index 0

  offset  element        type       range of each component
  0       position       FLOAT3     0 to 1, 0 to 0.5, 0
  12      blend_indices  UBYTE4     0 to 1, 0, 0, 0
  16      texcoord0      FLOAT16_2  0 to 1, 0 to 0.5

  bone  name  offset matrix
  0     hip   [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
  1     knee  [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, -2, 0, 1]]
""")
        report = self.report("inspect", "mesh.vbd")
        self.assertEqual([report[key] for key in ["fvf_code", "vertex_count", "triangle_count", "bounds"]],
                         [None, 3, 1, [[0, 0, 0], [1, 0.5, 0]]])
        self.assertEqual([(bone["index"], bone["name"]) for bone in report["bones"]], [(0, "hip"), (1, "knee")])
        self.assertEqual(report["subsets"][0]["material"]["diffuse"], [1, 0.5, 0.25, 1])

    def test_bounds_span_every_chunk_and_skip_what_is_not_finite(self):
        self.write("m.raw", struct.pack("<3f600000x3f", -1, math.nan, 2, math.inf, 3, 0))
        self.assertEqual(self.report("inspect", "m.raw", "--src-fvf", 2)["bounds"], [[-1, 0, 0], [0, 3, 2]])
        self.write("m.raw", struct.pack("<3f", 0, math.nan, 0))
        self.assertIsNone(self.report("inspect", "m.raw", "--src-fvf", 2)["bounds"])


class Converting(ProgramTest):
    def test_a_converted_mesh_gives_the_same_dump(self):
        model, state = SAMPLES / "lit" / "knot.obj", SAMPLES / "lit" / "state.json"
        self.vbproc("inspect", model, "-o", "m.json")
        self.vbproc("inspect", "m.json", "-o", "m.vbd")
        dumps = {self.vbproc("process", mesh, "-s", state, "-o", "-", text=False).stdout
                 for mesh in [model, "m.json", "m.vbd"]}
        self.assertEqual(len(dumps), 1)

    def test_a_name_that_is_not_utf8_survives_a_trip_through_json(self):
        self.write("m.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl d\xe6k\nf 1 2 3\n")
        self.vbproc("inspect", "m.obj", "-o", "m.json")
        direct, by_json = (self.vbproc("inspect", name, "-f", "vbd", text=False).stdout for name in ("m.obj", "m.json"))
        self.assertIn("d\ufffdk".encode(), direct)
        self.assertEqual(direct, by_json)

    def test_indices_go_beside_no_pipe(self):
        os.mkfifo(self.dir / "pipe")
        self.addCleanup(os.close, os.open(self.dir / "pipe", os.O_RDONLY | os.O_NONBLOCK))
        done = self.vbproc("inspect", STORED / "mesh.vbd", "-o", "pipe", "--write-indices", status=2)
        self.assertIn("must be a file too", done.stderr)

    def test_what_a_format_leaves_out_is_said(self):
        self.write("m.vbd", (STORED / "mesh.vbd").read_bytes())
        self.assertEqual(self.vbproc("inspect", "m.vbd", "-o", "m.raw", "--write-indices").stdout, """\
m.vbd -> m.raw: 3 vertices and 1 triangle
  indices      m.ib: 3 indices of 16 bits
  subset       gold: 1 triangle from index 0
note: raw has no room for the materials and bones; vbd and json keep all
""")

    def test_the_table_for_people(self):
        self.assertEqual(self.vbproc("inspect", STORED / "dump.vbd", "-f", "text").stdout, """\
3 vertices of 28 bytes: XYZRHW|DIFFUSE|TEX1 (0x144)
draw stage 0 with TEXCOORDINDEX 0

vertex           x           y           z         rhw     diffuse          u0          v0    clip
     0         320         120         0.5        0.25  0xffff8000           0           1     0x0
     1       480.5         360        0.75       0.125  0x80102030         0.1          -0     0x0
     2          -3           1         0.5           2  0x00000000         inf         nan     0x1

1 triangle:
  0 2 1

extents: x 320 to 480.5, y 120 to 360
clip: union 0x1, intersection 0x0
a vertex with a clip bit of 0x3f holds clip-space x, y, z and w
""")

    def test_a_dump_of_ours_may_be_replaced_but_no_mesh_or_input(self):
        for form in ["vbd", "json", "csv"]:
            for stem, status in [("dump", 0), ("mesh", 2)]:
                self.write(f"old.{form}", (STORED / f"{stem}.{form}").read_bytes())
                self.vbproc("inspect", STORED / "dump.vbd", "-o", f"old.{form}", status=status)
            self.vbproc("inspect", f"old.{form}", "-o", f"old.{form}", "--force", status=2)


class Guessing(ProgramTest):
    def test_the_true_layout_comes_first_also_after_a_header(self):
        ring = [(math.cos(i), math.sin(i), i / 101) for i in range(101)]
        self.write("vb.dat", b"header" + b"".join(struct.pack("<8f", 5 * x, 5 * y, 9 * t - 4, x, y, 0, t, 1 - t)
                                                  for x, y, t in ring))
        best = self.report("inspect", "vb.dat", "--guess", "--offset", 6)["candidates"][0]
        self.assertEqual((best["fvf_code"], best["vertex_count"]), (0x112, 101))
        self.assertIn("help: read it with --src-fvf 0x112 --offset 6\n",
                      self.vbproc("inspect", "vb.dat", "--guess", "--offset", 6).stdout)

    def test_what_cannot_be_guessed(self):
        self.assertEqual(self.report("inspect", self.write("vb.raw", bytes(7)), "--guess")["candidates"], [])
        self.assertIn("empty", self.vbproc("inspect", self.write("vb.raw", b""), "--guess", status=2).stderr)
        self.assertIn("leave --guess out", self.vbproc("inspect", STORED / "dump.vbd", "--guess", status=2).stderr)
