"""One model, saved in each format, gives the same triangles in its dump."""

import json
import struct

from models import ModelTest, triangles
from scene_files import X_HEADER, Gltf, x_binary, x_compressed, x_mesh

# A pyramid. Its base is a quad in the formats that have them.
POSITIONS = [[-0.5, -0.25, 0.25], [0.5, -0.25, 0.25], [0.5, -0.25, 0.75], [-0.5, -0.25, 0.75], [0, 0.625, 0.5]]
FACES = [[0, 1, 2, 3], [1, 0, 4], [2, 1, 4], [3, 2, 4], [0, 3, 4]]
TRIANGLES = [[0, 1, 2], [0, 2, 3], *FACES[1:]]
CORNERS = [[POSITIONS[index] for index in triangle] for triangle in TRIANGLES]


def lines(prefix, rows):
    return "".join(f"{prefix}{' '.join(map(str, row))}\n" for row in rows)


def ply_header(encoding):
    coordinates = "".join(f"property float {axis}\n" for axis in "xyz")
    return (
        f"ply\nformat {encoding} 1.0\nelement vertex {len(POSITIONS)}\n{coordinates}"
        f"element face {len(FACES)}\nproperty list uchar int vertex_indices\nend_header\n"
    )


def binary_ply(encoding, order):
    vertices = b"".join(struct.pack(f"{order}3f", *position) for position in POSITIONS)
    faces = b"".join(struct.pack(f"{order}B{len(face)}i", len(face), *face) for face in FACES)
    return ply_header(encoding).encode() + vertices + faces


def model_files():
    x_text = X_HEADER + x_mesh(POSITIONS, FACES)
    gltf = Gltf()
    gltf.add("nodes", mesh=gltf.mesh(POSITIONS, indices=gltf.accessor("H", sum(TRIANGLES, []))))
    facets = "".join(f"facet normal 0 0 0\nouter loop\n{lines('vertex ', t)}endloop\nendfacet\n" for t in CORNERS)
    records = b"".join(struct.pack("<12x9f2x", *sum(corners, [])) for corners in CORNERS)
    return {
        "m.obj": lines("v ", POSITIONS) + lines("f ", [[index + 1 for index in face] for face in FACES]),
        "text.x": x_text,
        "binary.x": x_binary(x_text),
        "tzip.x": x_compressed(x_text.encode()),
        "bzip.x": x_compressed(x_binary(x_text, 64)),
        "m.gltf": gltf.text(),
        "m.glb": gltf.glb(),
        "text.ply": ply_header("ascii") + lines("", POSITIONS) + lines("", [[len(face), *face] for face in FACES]),
        "little.ply": binary_ply("binary_little_endian", "<"),
        "big.ply": binary_ply("binary_big_endian", ">"),
        "text.stl": f"solid m\n{facets}endsolid m\n",
        "binary.stl": b"solid".ljust(80) + struct.pack("<I", len(CORNERS)) + records,
        "m.json": {"vertices": [{"position": position} for position in POSITIONS], "indices": sum(TRIANGLES, [])},
    }


class OneModel(ModelTest):
    def test_every_format_gives_the_same_triangles(self):
        # With identity matrices, only the default 640 x 480 viewport acts.
        expected = [[[320 + 320 * x, 240 - 240 * y, z, 1] for x, y, z in corners] for corners in CORNERS]
        for name, content in model_files().items():
            with self.subTest(name):
                self.vbproc("process", self.write(name, content), "-o", "dump.json")
                self.assertEqual(triangles(json.loads((self.dir / "dump.json").read_text())), expected)
