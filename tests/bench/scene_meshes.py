#!/usr/bin/env python3
"""Write reproducible .x, GLB and glTF files for load benchmarks. The extension picks the format.

  scene_meshes.py big.x --size 100M         text .x: a terrain with normals and texcoords, under a frame
  scene_meshes.py big.glb --size 100M       the same kind of model as GLB; as .gltf, with a base64 buffer
  scene_meshes.py many.x --frames 100000    that many frames or nodes, each with a triangle

A terrain's file ends up within about five percent of --size.
"""

from __future__ import annotations

import argparse
import base64
import json
import math
import struct
from array import array
from pathlib import Path
from typing import Any

COLUMNS = 256
PERIOD = 64  # Rows repeat their heights, which is what makes this quick.
BYTES_PER_VERTEX = {".x": 194, ".glb": 56, ".gltf": 75}
X_HEADER = "xof 0303txt 0032\n"
X_MATRIX = "FrameTransformMatrix {{ 1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0,0.0,{},{},0.0,1.0;; }}\n"

Vector = tuple[float, ...]
Json = dict[str, Any]


def terrain_row(row: int) -> list[tuple[float, float, Vector]]:
    """The x, height and normal of each vertex."""
    angle = 2 * math.pi * row / PERIOD
    vertices: list[tuple[float, float, Vector]] = []
    for column in range(COLUMNS):
        x = column / 8 - 16
        normal = (-math.cos(x) * math.cos(angle), 1.0, math.sin(x) * math.sin(angle) * math.pi / 4)
        vertices.append((x, math.sin(x) * math.cos(angle), tuple(n / math.hypot(*normal) for n in normal)))
    return vertices


def terrain_indices(rows: int) -> array[int]:
    indices = array("I", bytes(4 * 6 * (COLUMNS - 1) * (rows - 1)))
    starts = [row * COLUMNS + column for row in range(rows - 1) for column in range(COLUMNS - 1)]
    for corner, step in enumerate((0, COLUMNS, 1, 1, COLUMNS, COLUMNS + 1)):
        indices[corner::6] = array("I", [start + step for start in starts])
    return indices


def x_list(count: int, items: str) -> str:
    return f"{count};\n{items[:-2]};\n"


def terrain_x(rows: int) -> str:
    pattern = [terrain_row(row) for row in range(PERIOD)]
    position_rows = ["".join(f"  {x:.6f};{y:.6f};@;,\n" for x, y, _ in row) for row in pattern]
    normal_rows = ["".join("  %.6f;%.6f;%.6f;,\n" % normal for _, _, normal in row) for row in pattern]
    texcoord_row = "".join(f"  {column / COLUMNS:.6f};@;,\n" for column in range(COLUMNS))

    count = rows * COLUMNS
    positions = x_list(count, "".join(position_rows[r % PERIOD].replace("@", f"{r / 8:.6f}") for r in range(rows)))
    normals = x_list(count, "".join(normal_rows[r % PERIOD] for r in range(rows)))
    texcoords = x_list(count, "".join(texcoord_row.replace("@", f"{r / rows:.6f}") for r in range(rows)))
    indices = terrain_indices(rows)
    faces = x_list(len(indices) // 3, "  3;%d,%d,%d;,\n" * (len(indices) // 3) % tuple(indices))
    return (
        f"{X_HEADER}Frame Land {{\n{X_MATRIX.format(1.0, 2.0)}Mesh {{\n{positions}{faces}"
        f"MeshNormals {{\n{normals}{faces}}}\nMeshTextureCoords {{\n{texcoords}}}\n}}\n}}\n"
    )


def frames_x(count: int) -> str:
    triangle = "Mesh { 3; 0.0;0.0;0.0;,1.0;0.0;0.0;,0.0;1.0;0.0;; 1; 3;0,1,2;; }\n"
    frames = (f"Frame f{i} {{\n{X_MATRIX.format(float(i % 317), float(i // 317))}{triangle}}}\n" for i in range(count))
    return X_HEADER + "".join(frames)


def gltf_model(attributes: dict[str, array[float]], indices: array[int], nodes: list[Json]) -> tuple[Json, bytes]:
    positions = attributes["POSITION"]
    count = len(positions) // 3
    accessors: list[Json] = [
        {"componentType": 5126, "count": count, "type": f"VEC{len(values) // count}"} for values in attributes.values()
    ]
    accessors[0] |= {"min": [min(positions[k::3]) for k in range(3)], "max": [max(positions[k::3]) for k in range(3)]}
    accessors.append({"componentType": 5125, "count": len(indices), "type": "SCALAR"})
    parts = [values.tobytes() for values in attributes.values()] + [indices.tobytes()]
    views = [
        {"buffer": 0, "byteOffset": sum(map(len, parts[:i])), "byteLength": len(part)} for i, part in enumerate(parts)
    ]
    primitive = {"attributes": {name: i for i, name in enumerate(attributes)}, "indices": len(attributes)}
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": [{"primitives": [primitive]}],
        "accessors": [{"bufferView": i, **accessor} for i, accessor in enumerate(accessors)],
        "bufferViews": views,
    }
    return document, b"".join(parts)


def terrain_gltf(rows: int) -> tuple[Json, bytes]:
    pattern = [terrain_row(row) for row in range(PERIOD)]
    position_rows = [array("f", [value for x, y, _ in row for value in (x, y, 0)]) for row in pattern]
    normal_rows = [array("f", [value for _, _, normal in row for value in normal]) for row in pattern]
    texcoord_row = array("f", [value for column in range(COLUMNS) for value in (column / COLUMNS, 0)])
    positions, normals, texcoords = array("f"), array("f"), array("f")
    for row in range(rows):
        position_rows[row % PERIOD][2::3] = array("f", [row / 8]) * COLUMNS
        texcoord_row[1::2] = array("f", [row / rows]) * COLUMNS
        positions += position_rows[row % PERIOD]
        normals += normal_rows[row % PERIOD]
        texcoords += texcoord_row
    attributes = {"POSITION": positions, "NORMAL": normals, "TEXCOORD_0": texcoords}
    return gltf_model(attributes, terrain_indices(rows), [{"mesh": 0, "translation": [1, 2, 0]}])


def frames_gltf(count: int) -> tuple[Json, bytes]:
    nodes = [{"name": f"f{i}", "mesh": 0, "translation": [i % 317, i // 317, 0]} for i in range(count)]
    return gltf_model({"POSITION": array("f", [0, 0, 0, 1, 0, 0, 0, 1, 0])}, array("I", [0, 1, 2]), nodes)


def gltf_file(document: Json, data: bytes, binary: bool) -> bytes:
    buffer: Json = {"byteLength": len(data)}
    if not binary:
        buffer["uri"] = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    text = json.dumps({**document, "buffers": [buffer]}).encode()
    if not binary:
        return text
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
    return b"".join([header, text, struct.pack("<I4s", len(data), b"BIN\0"), data])


def byte_count(text: str) -> int:
    return int(float(text.rstrip("KMG")) * {"K": 1e3, "M": 1e6, "G": 1e9}.get(text[-1], 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("output", type=Path, help="a .x, .glb or .gltf file")
    amount = parser.add_mutually_exclusive_group(required=True)
    amount.add_argument("--size", type=byte_count, help="bytes, with K, M or G")
    amount.add_argument("--frames", type=int)
    args = parser.parse_args()
    extension = args.output.suffix
    if extension not in BYTES_PER_VERTEX:
        parser.error("the output must be a .x, .glb or .gltf file")

    rows = max(2, (args.size or 0) // (BYTES_PER_VERTEX[extension] * COLUMNS))
    if extension == ".x":
        contents = (frames_x(args.frames) if args.frames else terrain_x(rows)).encode()
    else:
        document, data = frames_gltf(args.frames) if args.frames else terrain_gltf(rows)
        contents = gltf_file(document, data, extension == ".glb")
    args.output.write_bytes(contents)


if __name__ == "__main__":
    main()
