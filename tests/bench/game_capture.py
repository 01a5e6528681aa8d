#!/usr/bin/env python3
"""Writes an apitrace capture shaped like a game's, of a program that breaks no rule.

Each frame changes state, draws static meshes with and without a shader, fills a vertex and an index ring buffer, and
uploads textures. 1 GB with half its bytes in blobs has about 10 million calls. Prints what it wrote as JSON.
"""

from __future__ import annotations

import argparse
import ctypes
import ctypes.util
import json
import random
import struct
import sys
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "traces"))

from d3d9 import Com, Program  # noqa: E402
from d3d9_types import (  # noqa: E402
    D3DFMT, D3DFVF, D3DLOCK, D3DPOOL, D3DPT, D3DRS, D3DSAMP, D3DTS, D3DTSS, D3DUSAGE, matrix,
)
from trace_writer import CHUNK_BYTES, snappy_chunk, uint  # noqa: E402

MESH_COUNT = 200
OBJECTS_IN_A_FRAME = 300
SPRITE_BATCHES_IN_A_FRAME = 100
DISTINCT_FRAMES = 8
MESH_FVF = D3DFVF.XYZ | D3DFVF.NORMAL | D3DFVF.TEX1
SPRITE_FVF = D3DFVF.XYZRHW | D3DFVF.DIFFUSE | D3DFVF.TEX1
SPRITE_STRIDE = 28
RING_VERTICES = 4096


class Snappy:
    def __init__(self) -> None:
        self.library = ctypes.CDLL(ctypes.util.find_library("snappy") or "libsnappy.so.1")
        self.room = ctypes.create_string_buffer(2 * CHUNK_BYTES)

    def compress(self, data: bytes) -> bytes:
        size = ctypes.c_size_t(len(self.room))
        if self.library.snappy_compress(data, ctypes.c_size_t(len(data)), self.room, ctypes.byref(size)) != 0:
            raise RuntimeError("Snappy could not compress a chunk")
        return ctypes.string_at(self.room, size.value)


def quad_indices(corners: list[tuple[int, int, int, int]]) -> bytes:
    return b"".join(struct.pack("<6H", a, b, c, c, b, d) for a, b, c, d in corners)


class Game(Program):
    def __init__(self) -> None:
        super().__init__(first_address=0x1000_0000)
        self.chance = random.Random(9)
        self.blob_bytes = 0
        device = self.device
        self.shader = device.CreateVertexShader(bytes(256))
        self.textures = [device.CreateTexture(256, 256, 1, 0, D3DFMT.A8R8G8B8, D3DPOOL.MANAGED) for _ in range(64)]
        self.meshes = [self.load_mesh(self.chance.randint(4, 24)) for _ in range(MESH_COUNT)]
        usage = D3DUSAGE.DYNAMIC | D3DUSAGE.WRITEONLY
        self.vertex_ring = device.CreateVertexBuffer(RING_VERTICES * SPRITE_STRIDE, usage, SPRITE_FVF, D3DPOOL.DEFAULT)
        self.index_ring = device.CreateIndexBuffer(RING_VERTICES * 3, usage, D3DFMT.INDEX16, D3DPOOL.DEFAULT)

    def memcpy(self, memory: Com, data: bytes) -> None:
        self.blob_bytes += len(data)
        super().memcpy(memory, data)

    def load_mesh(self, side: int) -> tuple[Com, Com, int]:
        """A square of terrain."""
        cells = [(x, z) for z in range(side) for x in range(side)]
        data = b"".join(struct.pack("<8f", x, self.chance.random(), z, 0, 1, 0, x / side, z / side) for x, z in cells)
        starts = [z * side + x for x, z in cells if max(x, z) < side - 1]
        corners = quad_indices([(at, at + 1, at + side, at + side + 1) for at in starts])
        pool = self.chance.choice([D3DPOOL.DEFAULT, D3DPOOL.MANAGED])
        vertices = self.device.CreateVertexBuffer(len(data), D3DUSAGE.WRITEONLY, MESH_FVF, pool)
        indices = self.device.CreateIndexBuffer(len(corners), D3DUSAGE.WRITEONLY, D3DFMT.INDEX16, pool)
        self.fill(vertices, data)
        self.fill(indices, corners)
        return vertices, indices, side

    def change_state(self) -> None:
        device, chance = self.device, self.chance
        for state in chance.sample([D3DRS.ZENABLE, D3DRS.ALPHABLENDENABLE, D3DRS.FOGENABLE, D3DRS.LIGHTING], 3):
            device.SetRenderState(state, chance.randint(0, 1))
        device.SetTexture(0, chance.choice(self.textures))
        device.SetSamplerState(0, D3DSAMP.MINFILTER, chance.randint(1, 3))
        device.SetTextureStageState(0, D3DTSS.COLOROP, chance.randint(2, 4))

    def draw_object(self, with_shader: bool) -> None:
        device, chance = self.device, self.chance
        self.change_state()
        if with_shader:
            device.SetVertexShaderConstantF(0, [chance.random() for _ in range(24)], 6)
        else:
            device.SetTransform(D3DTS.WORLD, matrix(chance.random(), (chance.random(), 0.0, chance.random())))
        vertices, indices, side = chance.choice(self.meshes)
        device.SetStreamSource(0, vertices, 0, 32)
        device.SetIndices(indices)
        device.DrawIndexedPrimitive(D3DPT.TRIANGLELIST, 0, 0, side * side, 0, 2 * (side - 1) ** 2)

    def draw_sprites(self, most_quads: int) -> None:
        device, chance = self.device, self.chance
        device.SetFVF(SPRITE_FVF)
        device.SetStreamSource(0, self.vertex_ring, 0, SPRITE_STRIDE)
        device.SetIndices(self.index_ring)
        used = RING_VERTICES
        for _ in range(SPRITE_BATCHES_IN_A_FRAME):
            quads = chance.randint(1, most_quads)
            if used + 4 * quads > RING_VERTICES:
                used = 0
            flags = D3DLOCK.NOOVERWRITE if used else D3DLOCK.DISCARD
            places = [(chance.uniform(0, 640), chance.uniform(0, 480)) for _ in range(quads)]
            data = b"".join(
                struct.pack("<4fI2f", x + 8 * u, y + 8 * v, 0, 1, 0xFFFFFFFF, u, v)
                for x, y in places for v in (0, 1) for u in (0, 1)
            )
            self.fill(self.vertex_ring, data, used * SPRITE_STRIDE, flags)
            corners = [(at, at + 1, at + 2, at + 3) for at in range(0, 4 * quads, 4)]
            self.fill(self.index_ring, quad_indices(corners), used * 3, flags)
            device.SetTexture(0, chance.choice(self.textures))
            device.DrawIndexedPrimitive(D3DPT.TRIANGLELIST, used, 0, 4 * quads, used * 3 // 2, 2 * quads)
            used += 4 * quads

    def upload_textures(self, total: int) -> None:
        """Half the rows are noise, as compressed formats are to Snappy; the others have runs of one colour."""
        chance = self.chance
        while total > 0:
            rows = (
                chance.randbytes(1024) if row % 2 else b"".join(chance.randbytes(4) * 8 for _ in range(32))
                for row in range(min(256, -(-total // 1024)))
            )
            pixels = b"".join(rows)[:total]
            texture = chance.choice(self.textures)
            self.memcpy(texture.LockRect(0), pixels)
            texture.UnlockRect(0)
            total -= len(pixels)

    def play_frame(self, blob_share: float) -> list[bytes | int]:
        """Returns the frame's events, which stand alone and so may be repeated."""
        self.events, self.blob_bytes = [], 0
        device = self.device
        device.BeginScene()
        device.SetFVF(MESH_FVF)
        for shader in (self.shader, None):
            device.SetVertexShader(shader)
            for _ in range(OBJECTS_IN_A_FRAME // 2):
                self.draw_object(shader is not None)
        # Buffers get about a third of the blob bytes.
        ratio = blob_share / (1 - blob_share)
        self.draw_sprites(max(1, min(round(12 * ratio), RING_VERTICES // 8)))
        # Call numbers will be 4 bytes long for most of the capture.
        size = sum(4 if isinstance(piece, int) else len(piece) for piece in self.events)
        self.upload_textures(round((size - self.blob_bytes) * ratio) - self.blob_bytes)
        device.EndScene()
        device.Present()
        return self.events


class Frame:
    """A frame's bytes with its call numbers left open."""

    def __init__(self, game: Game, blob_share: float) -> None:
        self.pieces = [b""]
        for piece in game.play_frame(blob_share):
            if isinstance(piece, int):
                self.pieces += [b"", b""]
            else:
                self.pieces[-1] += piece
        self.call_count = len(self.pieces) // 2
        self.blob_bytes = game.blob_bytes

    def numbered(self, numbers: Iterator[bytes]) -> bytes:
        self.pieces[1::2] = islice(numbers, self.call_count)
        return b"".join(self.pieces)


def call_numbers(first: int) -> Iterator[bytes]:
    """As `uint` gives them, but 16,384 at a time."""
    yield from map(uint, range(first, 1 << 14))
    low_parts = [bytes([0x80 | low & 0x7F, 0x80 | low >> 7]) for low in range(1 << 14)]
    for high in map(uint, count(1)):
        yield from [low + high for low in low_parts]


def write_capture(path: Path, size: int, blob_share: float) -> dict[str, float]:
    game = Game()
    # Set-up and a first frame spell out every signature.
    set_up, blob_bytes = game.stream(), game.blob_bytes
    game.play_frame(blob_share)
    pending = set_up + game.stream()
    written, calls, frame_count, blob_bytes = len(pending), game.call_count, 1, blob_bytes + game.blob_bytes
    frames = [Frame(game, blob_share) for _ in range(DISTINCT_FRAMES)]
    numbers, snappy = call_numbers(calls), Snappy()
    with path.open("wb") as file:
        file.write(b"at")
        while pending or written < size:
            while len(pending) < CHUNK_BYTES and written < size:
                frame = frames[frame_count % DISTINCT_FRAMES]
                data = frame.numbered(numbers)
                pending += data
                written, calls, frame_count = written + len(data), calls + frame.call_count, frame_count + 1
                blob_bytes += frame.blob_bytes
            file.write(snappy_chunk(pending[:CHUNK_BYTES], snappy.compress))
            pending = pending[CHUNK_BYTES:]
    return {"unpacked_bytes": written, "calls": calls, "frames": frame_count, "blob_share": blob_bytes / written}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--size", type=float, default=1e9, help="unpacked bytes (default 1e9)")
    parser.add_argument("--blob-share", type=float, default=0.5, help="from 0.1 to 0.99 (default 0.5)")
    options = parser.parse_args()
    if not 0.1 <= options.blob_share <= 0.99:
        parser.error("the blob share must be from 0.1 to 0.99")
    print(json.dumps(write_capture(options.output, int(options.size), options.blob_share)))


if __name__ == "__main__":
    main()
