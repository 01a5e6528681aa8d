"""The preview command. Expected pixels are worked out from Direct3D 9's rasterisation rules."""

import math
import random
import struct
import zlib

from harness import SAMPLES, ProgramTest

BACKGROUND = (0x4A, 0x55, 0x68)
RED, GREEN = "0xffff0000", "0xff00ff00"
UNLIT = {"render_states": {"LIGHTING": False}, "viewport": {"width": 32, "height": 32}}
# A quarter turn wide, so that x = z lies on the right edge.
PERSPECTIVE = {"projection": {"perspective_fov_lh": {"fov_y_degrees": 90, "aspect": 1, "near": 1, "far": 100}}}


def decode_png(data):
    """An 8-bit RGB picture as a dictionary from (x, y) to (r, g, b)."""
    width, height = struct.unpack(">II", data[16:24])
    packed, at = b"", 8
    while at < len(data):
        (size,) = struct.unpack(">I", data[at : at + 4])
        packed += data[at + 8 : at + 8 + size] if data[at + 4 : at + 8] == b"IDAT" else b""
        at += size + 12
    lines, above, pixels = zlib.decompress(packed), [0] * (3 * width + 3), {}
    for y in range(height):
        kind, *line = lines[y * (3 * width + 1) :][: 3 * width + 1]
        row = [0, 0, 0]
        for i, byte in enumerate(line):
            a, b, c = row[i], above[i + 3], above[i]
            paeth = min((a, b, c), key=lambda value: abs(a + b - c - value))
            row.append((byte + (0, a, b, (a + b) // 2, paeth)[kind]) % 256)
        pixels.update({(x, y): tuple(row[3 * x + 3 : 3 * x + 6]) for x in range(width)})
        above = row
    return pixels


def covered(pixels):
    return {place for place, color in pixels.items() if color != BACKGROUND}


def on_screen(x, y, z=0.5, rhw=1, diffuse=RED, **more):
    return {"position": [x, y, z, rhw], "diffuse": diffuse, **more}


def square(low, high, **fields):
    corners = [(low, low), (high, low), (low, high), (low, high), (high, low), (high, high)]
    return [on_screen(x, y, **fields) for x, y in corners]


class Drawing(ProgramTest):
    def draw(self, vertices, *options, state=UNLIT, triangles=True):
        mesh = {"vertices": vertices, **({"indices": list(range(len(vertices)))} if triangles else {})}
        self.last = self.report(
            "preview", self.write("m.json", mesh), "-s", self.write("s.json", state), "-o", "p.png", *options
        )
        return decode_png((self.dir / "p.png").read_bytes())

    def assert_color(self, got, wanted):
        self.assertLessEqual(max(abs(a - b) for a, b in zip(got, wanted)), 1, f"{got} is not {wanted}")

    def test_pixel_centres_are_whole_numbers_and_the_top_left_rule_holds(self):
        pixels = self.draw(square(2, 7))
        self.assertEqual(covered(pixels), {(x, y) for x in range(2, 7) for y in range(2, 7)})
        self.assertEqual((len(pixels), pixels[4, 4], self.last["covered_pixels"]), (32 * 32, (255, 0, 0), 25))

    def test_a_fan_of_either_winding_leaves_no_gap(self):
        seeded = random.Random(1)
        angles = sorted(seeded.uniform(0, math.tau) for _ in range(200))
        rim = [on_screen(16 + 90 * math.cos(a), 16 + 90 * math.sin(a)) for a in angles]
        fan = [seeded.sample([on_screen(15, 17), rim[i - 1], rim[i]], 3) for i in range(len(rim))]
        self.assertEqual(len(covered(self.draw(sum(fan, [])))), 32 * 32)

    def test_the_nearer_triangle_wins_in_either_order(self):
        near, far = square(0, 20, z=0.2), square(10, 30, z=0.8, diffuse=GREEN)
        for pixels in (self.draw(near + far), self.draw(far + near)):
            self.assertEqual((pixels[15, 15], pixels[25, 25]), ((255, 0, 0), (0, 255, 0)))

    def test_colours_are_interpolated_with_perspective(self):
        # Half way across the screen, the corner with three times the rhw has three quarters of the say.
        pixels = self.draw([on_screen(0, 0, rhw=3), on_screen(20, 0, diffuse=GREEN), on_screen(0, 20)])
        self.assert_color(pixels[10, 0], (191, 64, 0))

    def test_specular_is_added_and_then_fog_is_mixed_in(self):
        state = {**UNLIT, "render_states": {"LIGHTING": False, "FOGENABLE": True, "FOGCOLOR": "0xff0000ff"}}
        self.assert_color(self.draw(square(0, 9, specular="0x40008000"), state=state)[3, 3], (64, 32, 191))
        self.assert_color(self.draw(square(0, 9, specular="0x40008000"))[3, 3], (255, 128, 0))

    def test_table_fog_takes_no_factor_from_specular_in_a_mesh_or_in_its_dump(self):
        state = {**UNLIT, "render_states": {"LIGHTING": False, "FOGENABLE": True, "FOGTABLEMODE": "LINEAR"}}
        corners = ([-9, -9, 0], [9, -9, 0], [0, 9, 0])
        clear = self.draw([{"position": p, "diffuse": RED, "specular": 0} for p in corners], state=state)
        self.assertEqual(clear[3, 3], (255, 0, 0))
        self.vbproc("process", "m.json", "-s", "s.json", "-o", "m.vbd")
        self.vbproc("preview", "m.vbd", "-o", "p.png")
        self.assertEqual(decode_png((self.dir / "p.png").read_bytes()), clear)

    def test_a_floor_that_runs_behind_the_camera_is_cut_at_the_near_plane(self):
        # At y = -0.5 it meets the near plane on row 24, and its far edge, at z = 4, lies on row 18.
        floor = [{"position": p, "diffuse": RED} for p in ([-900, -0.49, 4], [900, -0.49, 4], [0, -0.49, -900])]
        for clipping in (True, False):
            state = {**UNLIT, "transforms": PERSPECTIVE, "render_states": {"LIGHTING": False, "CLIPPING": clipping}}
            self.assertEqual(covered(self.draw(floor, state=state)), {(x, y) for x in range(32) for y in range(18, 24)})

    def test_the_viewport_bounds_the_drawing(self):
        state = {**UNLIT, "viewport": {"x": 8, "y": 4, "width": 8, "height": 8}}
        large = [{"position": p, "diffuse": RED} for p in ([-9, -9, 0], [9, -9, 0], [0, 9, 0])]
        self.assertEqual(covered(self.draw(large, state=state)), {(x, y) for x in range(8, 16) for y in range(4, 12)})

    def test_a_black_mesh_shows_its_shape(self):
        slope = [on_screen(x, y, z, diffuse="0xff000000") for x, y, z in [(16, 0, 0.1), (32, 0, 0.9), (16, 16, 0.1)]]
        pixels = self.draw(square(0, 10, z=0.1, diffuse="0xff000000") + slope)
        self.assertEqual((pixels[5, 5], self.last["relief"]), ((0, 0, 0), True))
        self.assertNotIn(pixels[20, 4], [(0, 0, 0), BACKGROUND])

    def test_a_mesh_with_no_triangles_is_drawn_as_points(self):
        pixels = self.draw([on_screen(10, 20, psize=3)], triangles=False)
        self.assertEqual(covered(pixels), {(x, y) for x in (9, 10, 11) for y in (19, 20, 21)})

    def test_wireframe_draws_only_the_edges(self):
        pixels = self.draw([on_screen(2, 2), on_screen(12, 2), on_screen(2, 12)], "--wireframe")
        edges = {place for i in range(11) for place in [(2 + i, 2), (2, 2 + i), (2 + i, 12 - i)]}
        self.assertEqual(covered(pixels), edges)

    def test_the_checker_follows_the_chosen_set(self):
        vertices = square(0, 32, diffuse="0xffffffff", texcoord0=[0, 0])
        for vertex in vertices:
            vertex["texcoord1"] = [value / 32 for value in vertex["position"][:2]]
        pixels = self.draw(vertices, "--checker", 1)
        self.assertEqual([pixels[x, 2] == (255, 255, 255) for x in range(2, 32, 4)], [True, False] * 4)
        self.assertIn("choose set 0 or 1", self.vbproc("preview", "m.json", "--checker", 2, status=2).stderr)

    def test_size_scales_and_smooth_averages(self):
        self.assertEqual(len(covered(self.draw(square(1.5, 5.5), "--size", "64x96"))), 8 * 12)
        # Of the samples at x = 3.67, 4 and 4.33, the first lies inside.
        third = tuple((2 * back + red) / 3 for back, red in zip(BACKGROUND, (255, 0, 0)))
        self.assert_color(self.draw(square(0, 3.8), "--smooth")[4, 2], third)

    def test_wild_values_draw_nothing_wrong(self):
        wild = [on_screen("nan", 0), on_screen(9, "inf"), on_screen(0, 9), on_screen(0, 0, rhw="inf")]
        wild += square(0, 1)[:2]
        for options in ([], ["--wireframe"]):
            self.assertLessEqual(covered(self.draw(wild, *options)), {(0, 0), (1, 0)})
        self.assertEqual(len(covered(self.draw(square(-1e9, 1e9)))), 32 * 32)


class Files(ProgramTest):
    KNOT = [SAMPLES / "lit/knot.obj", "-s", SAMPLES / "lit/state.json"]

    def test_a_dump_gives_its_meshs_picture_on_any_number_of_threads(self):
        inputs = [*self.KNOT, "--set", "transforms.view={\"translation\": [0, 0, 1.5]}"]
        self.vbproc("process", *inputs, "-o", "near.vbd")
        self.vbproc("preview", *inputs, "-j", 1)
        self.assertGreater(self.report("preview", "near.vbd", "-j", 3)["covered_pixels"], 1000)
        self.assertEqual((self.dir / "near.png").read_bytes(), (self.dir / "knot.png").read_bytes())

    def test_a_dump_says_that_it_takes_no_state_or_call(self):
        self.vbproc("process", *self.KNOT, "-o", "k.vbd")
        self.assertIn("the state was not used", self.vbproc("preview", "k.vbd", "--fit").stdout)
        self.assertIn("do not apply", self.vbproc("preview", "k.vbd", "--count", 3, status=2).stderr)

    def test_a_raw_dump_is_framed_by_its_vertices(self):
        self.write("d.raw", struct.pack("<8f", 10, 10, 0, 1, 799.5, 300, 0, 1))
        report = self.report("preview", "d.raw", "--src-fvf", "XYZRHW")
        self.assertEqual((report["width"], report["height"]), (800, 480))

    def test_a_bad_size_says_what_is_valid(self):
        for size in ("0x10", "16385x1", "800", "8x6x", "-1x5"):
            self.assertIn("1 to 16384", self.vbproc("preview", *self.KNOT, f"--size={size}", status=2).stderr)
        too_wide = self.vbproc("preview", *self.KNOT, "--set", "viewport.width=20000", status=2)
        self.assertIn("1 to 16384", too_wide.stderr)
        self.assertEqual(list(self.dir.iterdir()), [])

    def test_nothing_is_written_over_a_mesh_or_after_an_error(self):
        self.vbproc("preview", *self.KNOT, "-o", self.write("other.obj", "v 0 0 0\n"), status=2)
        self.vbproc("preview", *self.KNOT, "--dest-fvf", "XYZRHW", status=1)
        self.vbproc("preview", self.KNOT[0], "--strict", status=1)
        self.assertEqual({path.name: path.read_text() for path in self.dir.iterdir()}, {"other.obj": "v 0 0 0\n"})
