"""Random states with features in any combination, against the formulas in double precision."""

import json
import math
import random
from contextlib import suppress

from exact_pipeline import IDENTITY, IllConditioned, Vertex, unit, unpack
from harness import ProgramTest

COLORS = ("diffuse", "ambient", "specular", "emissive")
PROJECTION = [[2, 0, 0, 0], [0, 3, 0, 0], [0, 0, 1.75, 1], [0, 0, -6, 0]]
SWITCHES = ("SPECULARENABLE", "LOCALVIEWER", "NORMALIZENORMALS", "COLORVERTEX", "RANGEFOGENABLE", "CLIPPING",
            "INDEXEDVERTEXBLENDENABLE")


class Dice(random.Random):
    def numbers(self, count, low, high):
        """Ones that a float holds exactly."""
        return [round(self.uniform(low, high) * 4096) / 4096 for _ in range(count)]

    def number(self, low, high):
        return self.numbers(1, low, high)[0]

    def packed_color(self):
        return f"0x{self.getrandbits(32):08x}"

    def matrix(self, offset=0):
        rows = [[x + self.number(-0.25, 0.25) for x in row[:3]] + [0] for row in IDENTITY[:3]]
        rows[0][3] = 0.03125 if self.random() < 0.08 else 0
        return rows + [self.numbers(2, -1, 1) + [offset + self.number(-1, 1), 1]]

    def turn(self, offset=0):
        cosine, sine = unit(self.numbers(2, 0.1, 1))
        return [[cosine, 0, -sine, 0], [0, 1, 0, 0], [sine, 0, cosine, 0], self.numbers(2, -1, 1) + [offset, 1]]

    def light(self):
        return {
            "type": self.randint(1, 3), "enabled": self.random() < 0.9,
            "diffuse": self.numbers(4, -0.1, 0.6), "specular": self.numbers(4, 0, 0.6),
            "ambient": self.numbers(4, 0, 0.2), "attenuation0": self.number(0.5, 1),
            "position": self.numbers(3, -5, 5), "direction": unit(self.numbers(3, -1, 1)), "range": self.number(3, 12),
            "attenuation1": self.number(0, 0.2), "attenuation2": self.number(0, 0.05),
            "theta": self.number(0, 1.5), "phi": self.number(1.6, 3.1), "falloff": self.choice([0, 0.5, 1, 3]),
        }

    def state(self):
        render = {name: self.random() < 0.6 for name in SWITCHES}
        render |= {f"{name.upper()}MATERIALSOURCE": self.randrange(3) for name in COLORS}
        render |= {
            "LIGHTING": self.random() < 0.8, "AMBIENT": self.packed_color(), "CLIPPLANEENABLE": self.choice([0, 5, 63]),
            "VERTEXBLEND": self.choice([0, 0, 1, 2, 3, 255, 256]), "TWEENFACTOR": self.number(-0.2, 1.2),
            "FOGENABLE": True, "FOGVERTEXMODE": self.randrange(4), "FOGSTART": 4, "FOGEND": 9, "FOGDENSITY": 0.125,
            "POINTSCALEENABLE": True, "POINTSIZE": 0.25, "POINTSIZE_MIN": 2, "POINTSIZE_MAX": 50,
            "POINTSCALE_A": 1, "POINTSCALE_B": 0.5, "POINTSCALE_C": self.number(0, 2),
        }
        matrix = self.choice([self.matrix, self.matrix, self.turn])
        transforms = {f"{kind}{i}": matrix() for kind in ("world", "texture") for i in range(6)}
        transforms |= {"view": matrix(6), "projection": PROJECTION}
        colors = {name: self.numbers(4, 0, 0.7) for name in COLORS}
        return {
            "transforms": transforms,
            "viewport": {"x": 10, "y": 20, "width": 800, "height": 600, "min_z": 0.25, "max_z": 0.75},
            "render_states": render,
            "material": {**colors, "power": self.choice([0, 1, 7.5, 30, 128])},
            "lights": [self.light() for _ in range(self.randrange(5))],
            "clip_planes": [self.numbers(4, -1, 1) for _ in range(6)],
            "texture_stages": [
                {
                    "TEXCOORDINDEX": self.choice([0, 0, 0, 1, 2, 3, 4]) << 16 | self.randrange(3),
                    "TEXTURETRANSFORMFLAGS": self.choice([0, 0, 0, 1, 2, 3, 4, 0x103]),
                }
                for _ in range(self.randrange(5))
            ],
        }

    def vertices(self, count):
        weights = self.randint(1, 3)
        optional = {
            "normal": lambda: unit(self.numbers(3, -1, 1)), "psize": lambda: self.number(0, 1),
            "diffuse": self.packed_color, "specular": self.packed_color,
            "blend_weights": lambda: self.numbers(weights, 0, 0.4),
            "blend_indices": lambda: [self.randrange(7) for _ in range(4)],
            "position1": lambda: self.numbers(3, -2, 2), "normal1": lambda: unit(self.numbers(3, -1, 1)),
        }
        makers = {key: make for key, make in optional.items() if self.random() < 0.7}
        makers["position"] = optional["position1"]
        for i in range(self.randrange(4)):
            makers[f"texcoord{i}"] = lambda size=self.randint(1, 4): self.numbers(size, -1, 2)
        return [{key: make() for key, make in makers.items()} for _ in range(count)]


class ExactArithmetic(ProgramTest):
    def assert_near(self, got, exact, scales):
        self.assertEqual(len(got), len(exact))
        for value, wanted, scale in zip(got, exact, scales):
            self.assertAlmostEqual(value, wanted, delta=1e-4 * max(scale, abs(wanted)))

    def compare(self, exact, got, dump):
        self.assertEqual(got.get("clip", 0), exact.clip_code())
        self.assert_near(got["position"], exact.position(), [1] * 4 if exact.clip_code() & 0x3F else [810, 620, 1, 0])
        self.assert_near([got["psize"]], [exact.point_size()], [1])
        colors = exact.colors()
        self.assertEqual(set(colors), set(got) & {"diffuse", "specular"})
        for key, color in colors.items():
            for value, wanted in zip(unpack(got[key]), color):
                byte = math.floor(255 * min(max(wanted, 0), 1) + 0.5)
                self.assertAlmostEqual(255 * value, byte, delta=1.001, msg=key)
        for stage, written_set in enumerate(dump["texcoord_index"]):
            coordinates = exact.stage_coordinates(stage) or [0, 0]
            self.assert_near(got.get(f"texcoord{written_set}", [0, 0]), coordinates, [1] * 4)

    def test_results_are_within_the_stated_tolerance(self):
        compared = 0
        for seed in range(80):
            dice = Dice(seed)
            state, vertices = dice.state(), dice.vertices(25)
            call = self.write("mesh.json", {"vertices": vertices}), "-s", self.write("state.json", state)
            required = self.report("check", *call)["results"][0]["required_fvf_code"]
            self.vbproc("process", *call, "--dest-fvf", required | 0x20, "-o", "dump.json")
            dump = json.loads((self.dir / "dump.json").read_text())
            for number, (source, got) in enumerate(zip(vertices, dump["vertices"], strict=True)):
                with self.subTest(seed=seed, vertex=number), suppress(IllConditioned):
                    self.compare(Vertex(source, state), got, dump)
                    compared += 1
        self.assertGreater(compared, 1800)
