#!/usr/bin/env python3
"""Write reproducible PLY, STL and OBJ files for the load and scaling benchmarks.

Rolling ground of about --size bytes:
  ply-ascii, ply-binary   vertices with normals and colours, and triangles
  stl-ascii, stl-binary

OBJ files of --count parts, for checking that time and memory grow linearly:
  convex      one polygon: a circle of that many corners
  fan         triangles round one position, each with a normal of its own
  materials   triangles on the same three positions, each with a material of its own (also writes an MTL file)
  star, comb, spiral   one concave polygon of that many corners; the limit is 100,000

  plain_meshes.py ply-binary ground.ply --size 100M
  plain_meshes.py fan fan.obj --count 1M
"""

from __future__ import annotations

import argparse
import math
import random
import struct
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

Vec3 = tuple[float, float, float]
Point = tuple[float, float]

COLUMNS = 500
DISTINCT_ROWS = 16  # the ground repeats after this many rows, so that most bytes need not be formatted
SUFFIXES = {"K": 10**3, "M": 10**6, "G": 10**9}
ROW_MARK = struct.pack("<f", 12345.678)  # stands for a row's z until the row is written
NEXT_ROW_MARK = struct.pack("<f", 23456.789)


def ground(row: int) -> list[tuple[float, float, Vec3]]:
    """x, y and the normal of each sample in a row."""
    rng = random.Random(row % DISTINCT_ROWS)
    samples = []
    for column in range(COLUMNS):
        x = (column + 0.4 * rng.random()) * 0.08 - 20
        slope = math.atan(math.cos(x))
        samples.append((x, math.sin(x) + 0.02 * rng.random(), (-math.sin(slope), math.cos(slope), 0.0)))
    return samples


def depth(row: int) -> float:
    return row * 0.0123 - 20


def cell_triangles() -> Iterator[tuple[int, int, int]]:
    """Between two rows, whose samples are numbered through."""
    for a in range(COLUMNS - 1):
        yield a, a + COLUMNS, a + 1
        yield a + 1, a + COLUMNS, a + COLUMNS + 1


def ply(size: int, binary: bool) -> Iterator[bytes]:
    def vertex(x: float, y: float, normal: Vec3) -> bytes:
        color = (int(100 + 90 * y), 160, int(128 + 6 * x))
        if binary:
            return struct.pack("<2f4s3f3B", x, y, ROW_MARK, *normal, *color)
        return b"%.6f %.6f Z %.6f %.6f %.6f %d %d %d\n" % (x, y, *normal, *color)

    templates = [b"".join(vertex(*sample) for sample in ground(row)) for row in range(DISTINCT_ROWS)]
    sample_bytes = 53 if binary else 78 + 6 * len(str(size // 110))  # a vertex and two faces
    rows = max(2, size // (COLUMNS * sample_bytes))
    header = [
        "ply",
        f"format {'binary_little_endian' if binary else 'ascii'} 1.0",
        f"element vertex {rows * COLUMNS}",
        *(f"property float {name}" for name in ("x", "y", "z", "nx", "ny", "nz")),
        *(f"property uchar {name}" for name in ("red", "green", "blue")),
        f"element face {(rows - 1) * (COLUMNS - 1) * 2}",
        "property list uchar int vertex_indices",
        "end_header\n",
    ]
    yield "\n".join(header).encode()
    for row in range(rows):
        mark, z = (ROW_MARK, struct.pack("<f", depth(row))) if binary else (b"Z", b"%.6f" % depth(row))
        yield templates[row % DISTINCT_ROWS].replace(mark, z)
    triangles = list(cell_triangles())
    pack = struct.Struct("<B3i").pack
    for first in range(0, (rows - 1) * COLUMNS, COLUMNS):
        if binary:
            yield b"".join([pack(3, first + a, first + b, first + c) for a, b, c in triangles])
        else:
            yield b"".join([b"3 %d %d %d\n" % (first + a, first + b, first + c) for a, b, c in triangles])


def stl(size: int, binary: bool) -> Iterator[bytes]:
    marks = (ROW_MARK, NEXT_ROW_MARK) if binary else (b"Z", b"W")

    def facets(row: int) -> Iterator[bytes]:
        samples = ground(row) + ground(row + 1)
        for triangle in cell_triangles():
            normal = samples[triangle[0]][2]
            corners = [(*samples[i][:2], marks[i // COLUMNS]) for i in triangle]
            if binary:
                yield struct.pack("<3f", *normal) + b"".join(struct.pack("<2f4s", *c) for c in corners) + b"\0\0"
            else:
                loop = b"".join(b"      vertex %e %e %s\n" % corner for corner in corners)
                yield b"  facet normal %e %e %e\n    outer loop\n%s    endloop\n  endfacet\n" % (*normal, loop)

    templates = [b"".join(facets(row)) for row in range(DISTINCT_ROWS)]
    facets_in_row = (COLUMNS - 1) * 2
    rows = max(1, size // (facets_in_row * (50 if binary else 260)))
    yield struct.pack("<80sI", b"ground", rows * facets_in_row) if binary else b"solid ground\n"
    for row in range(rows):
        near, far = (struct.pack("<f", z) if binary else b"%e" % z for z in (depth(row), depth(row + 1)))
        yield templates[row % DISTINCT_ROWS].replace(marks[0], near).replace(marks[1], far)
    if not binary:
        yield b"endsolid ground\n"


def polar(radius: float, turns: float) -> Point:
    return radius * math.cos(math.tau * turns), radius * math.sin(math.tau * turns)


def circle(count: int) -> list[Point]:
    return [polar(100, i / count) for i in range(count)]


def star(count: int) -> list[Point]:
    rng = random.Random(1)
    return [polar(rng.uniform(10, 100), i / count) for i in range(count)]


def comb(count: int) -> list[Point]:
    teeth = [(float(-i), 1.0 + 999 * (i % 2)) for i in range(count - 2)]
    return [*teeth, (teeth[-1][0], 0.0), (0.0, 0.0)]


def spiral(count: int) -> list[Point]:
    turns = [i / 500 for i in range(count // 2)]
    outer = [polar(2 + turn, turn) for turn in turns]
    return outer + [polar(1.5 + turn, turn) for turn in reversed(turns)]


def positions(points: Iterable[Point]) -> bytes:
    return b"".join([b"v %.6f %.6f 0\n" % point for point in points])


def polygon(points: list[Point]) -> Iterator[bytes]:
    yield positions(points)
    yield b"f " + b" ".join([b"%d" % (i + 1) for i in range(len(points))]) + b"\n"


def fan(count: int) -> Iterator[bytes]:
    yield b"v 0 0 1\n" + positions(circle(count))
    yield b"".join([b"vn %.6f %.6f 0.8\n" % polar(0.6, i / count) for i in range(count)])
    yield b"".join([b"f 1//%d %d//%d %d//%d\n" % (i, i + 1, i, i % count + 2, i) for i in range(1, count + 1)])


def materials(count: int, library: Path) -> Iterator[bytes]:
    library.write_bytes(b"".join([b"newmtl m%d\nKd %.6f 0.5 0.5\nNs 32\n" % (i, i / count) for i in range(count)]))
    yield f"mtllib {library.name}\n".encode() + positions(circle(3))
    yield b"".join([b"usemtl m%d\nf 1 2 3\n" % i for i in range(count)])


KINDS: dict[str, Callable[[argparse.Namespace], Iterable[bytes]]] = {
    "ply-ascii": lambda args: ply(args.size, binary=False),
    "ply-binary": lambda args: ply(args.size, binary=True),
    "stl-ascii": lambda args: stl(args.size, binary=False),
    "stl-binary": lambda args: stl(args.size, binary=True),
    "convex": lambda args: polygon(circle(args.count)),
    "star": lambda args: polygon(star(args.count)),
    "comb": lambda args: polygon(comb(args.count)),
    "spiral": lambda args: polygon(spiral(args.count)),
    "fan": lambda args: fan(args.count),
    "materials": lambda args: materials(args.count, args.output.with_suffix(".mtl")),
}


def amount(text: str) -> int:
    scale = SUFFIXES.get(text[-1:].upper())
    number = int(float(text[:-1]) * scale) if scale else int(text)
    if number < 6:
        raise argparse.ArgumentTypeError("it must be at least 6")
    return number


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("output", type=Path)
    parser.add_argument("--size", type=amount, default="100M", help="bytes of PLY or STL (default: 100M)")
    parser.add_argument("--count", type=amount, default="100K", help="parts of an OBJ (default: 100K)")
    args = parser.parse_args()
    args.output.parent.mkdir(parents=True, exist_ok=True)
    with args.output.open("wb") as out:
        out.writelines(KINDS[args.kind](args))


if __name__ == "__main__":
    main()
