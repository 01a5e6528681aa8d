#!/usr/bin/env python3
"""Writes capture/game.trace: a made-up program with two faults, on a made-up runtime that has one of its own."""

import gzip
import struct
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "tests" / "traces"))

from d3d9 import Program  # noqa: E402
from d3d9_types import (  # noqa: E402
    D3DERR, D3DFVF, D3DLOCK, D3DPOOL, D3DPT, D3DTS, D3DUSAGE, Color, Light, Material, PresentParameters, matrix,
)

SCREEN_FVF = D3DFVF.XYZRHW | D3DFVF.DIFFUSE
SCALE = 0.5
BRIGHTNESS = 0.4
# x, y, z, and a normal.
TRIANGLE = [(0, 1, 1, 0, 0, -1), (1, -1, 1, 0.6, 0, -0.8), (-1, -1, 1, -0.96, 0, -0.28)]


def as_the_runtime_lights(vertex: tuple[float, ...]) -> bytes:
    """It caps N.L at 1, which Direct3D does not. The scale makes the normals longer than 1."""
    x, y, z, _, _, normal_z = vertex
    grey = round(255 * BRIGHTNESS * min(-normal_z / SCALE, 1))
    return struct.pack("<4f4B", 320 * (1 + SCALE * x), 240 * (1 - SCALE * y), SCALE * z, 1, grey, grey, grey, 255)


def light_a_triangle(program: Program) -> None:
    device, fvf = program.device, D3DFVF.XYZ | D3DFVF.NORMAL
    source = device.CreateVertexBuffer(72, D3DUSAGE(0), fvf, D3DPOOL.SYSTEMMEM)
    dest = device.CreateVertexBuffer(60, D3DUSAGE(0), SCREEN_FVF, D3DPOOL.SYSTEMMEM)
    program.fill(source, b"".join(struct.pack("<6f", *vertex) for vertex in TRIANGLE))
    device.SetTransform(D3DTS.WORLD, matrix(SCALE))
    device.SetMaterial(Material(Color(1.0, 1.0, 1.0, 1.0)))
    device.SetLight(0, Light(Diffuse=Color(BRIGHTNESS, BRIGHTNESS, BRIGHTNESS)))
    device.LightEnable(0, 1)
    device.SetFVF(fvf)
    device.SetStreamSource(0, source, 0, 24)
    device.ProcessVertices(0, 0, 3, dest, None, 0)
    program.fill(dest, b"".join(map(as_the_runtime_lights, TRIANGLE)), flags=D3DLOCK.READONLY)


def play(program: Program) -> None:
    device = program.device
    ring = device.CreateVertexBuffer(120, D3DUSAGE.DYNAMIC | D3DUSAGE.WRITEONLY, SCREEN_FVF, D3DPOOL.DEFAULT)
    device.SetFVF(SCREEN_FVF)
    device.SetStreamSource(0, ring, 0, 20)
    for frame in range(60):
        device.BeginScene()
        for sprite in range(3):
            corners = ((frame + 100 * sprite + x, 50 * sprite + y) for x, y in ((0, 0), (40, 0), (0, 40)))
            data = b"".join(struct.pack("<4fI", x, y, 0, 1, 0xFFFFFFFF) for x, y in corners)
            # The fault: the third sprite wraps the ring with no DISCARD.
            program.fill(ring, data, sprite % 2 * 60, D3DLOCK.NOOVERWRITE if sprite else D3DLOCK.DISCARD)
            device.DrawPrimitive(D3DPT.TRIANGLELIST, sprite % 2 * 3, 1)
        device.EndScene()
        device.Present()
    # The other: the ring is not released first.
    device.Reset(PresentParameters(), result=D3DERR.INVALIDCALL)


def main() -> None:
    program = Program(first_address=0)
    light_a_triangle(program)
    play(program)
    (HERE / "capture" / "game.trace").write_bytes(gzip.compress(program.stream(), mtime=0))


if __name__ == "__main__":
    main()
