#!/usr/bin/env python3
"""Writes the samples' meshes that are too large to type: the knot, the ball, the helmet and the raw buffer."""

import math
import struct
from collections.abc import Callable, Iterator
from pathlib import Path

Vector = tuple[float, ...]
Surface = Callable[[float, float], tuple[Vector, Vector]]  # (u, v) in 0..1 to a position and a normal

HERE = Path(__file__).resolve().parent


def combine(a: float, p: Vector, b: float, q: Vector) -> Vector:
    return tuple(a * x + b * y for x, y in zip(p, q))


def unit(p: Vector) -> Vector:
    return tuple(x / math.hypot(*p) for x in p)


def cross(p: Vector, q: Vector) -> Vector:
    return (p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2], p[0] * q[1] - p[1] * q[0])


def trefoil(u: float) -> Vector:
    t = math.tau * u - 0.27  # so that the materials meet under the crossings
    return (math.sin(t) + 2 * math.sin(2 * t), 2 * math.cos(2 * t) - math.cos(t), -1.1 * math.sin(3 * t))


def knot(u: float, v: float) -> tuple[Vector, Vector]:
    along = unit(combine(1, trefoil(u + 1e-5), -1, trefoil(u - 1e-5)))
    side = unit(cross(along, (0, 0, 1)))
    normal = combine(math.cos(math.tau * v), side, math.sin(math.tau * v), cross(side, along))
    return combine(1, trefoil(u), 0.58, normal), normal


def ball(u: float, v: float) -> tuple[Vector, Vector]:
    around, down = math.tau * u, math.pi * v
    normal = (-math.sin(down) * math.sin(around), math.cos(down), math.sin(down) * math.cos(around))
    return tuple(2 * x for x in normal), normal


def helmet(u: float, v: float) -> tuple[Vector, Vector]:
    return ball(u, 0.6 * v)


def grid(columns: int, rows: int) -> Iterator[tuple[float, float]]:
    return ((column / columns, row / rows) for column in range(columns + 1) for row in range(rows + 1))


def numbers(values: Vector) -> str:
    return " ".join(f"{round(x, 3) + 0.0:g}" for x in values)


def write_obj(name: str, header: str, surface: Surface, columns: int, rows: int, materials: list[str]) -> None:
    """The materials take equal shares of the columns."""
    lines = [header]
    for u, v in grid(columns, rows):
        position, normal = surface(u, v)
        lines += [f"v {numbers(position)}", f"vt {numbers((u, v))}", f"vn {numbers(normal)}"]
    for column in range(columns):
        if materials and column * len(materials) % columns == 0:
            lines.append(f"usemtl {materials[column * len(materials) // columns]}")
        for row in range(rows):
            first = column * (rows + 1) + row + 1
            corners = (first, first + rows + 1, first + rows + 2, first + 1)
            lines.append("f " + " ".join(f"{n}/{n}/{n}" for n in corners))
    (HERE / name).write_text("\n".join(lines) + "\n", encoding="ascii")


def write_raw(name: str) -> None:
    """The ball as XYZ|NORMAL|DIFFUSE|TEX1, 36 bytes a vertex."""
    vertices = []
    for u, v in grid(12, 6):
        position, normal = ball(u, v)
        color = 0xFF000080 | round(255 * u) << 16 | round(255 * v) << 8
        vertices.append(struct.pack("<6fI2f", *(round(x, 6) for x in position + normal), color, u, v))
    (HERE / name).write_bytes(b"".join(vertices))


if __name__ == "__main__":
    write_obj(
        "lit/knot.obj",
        "# A trefoil knot with normals, texture coordinates and three materials.\nmtllib knot.mtl",
        knot, 90, 14, ["gold", "coral", "jade"],
    )
    write_obj("chrome/ball.obj", "# A ball of radius 2: XYZ|NORMAL|TEX1.", ball, 20, 10, [])
    write_obj("mismatch/helmet.obj", "# A dome: XYZ|NORMAL|TEX1.", helmet, 12, 4, [])
    write_raw("stride/ball.raw")
