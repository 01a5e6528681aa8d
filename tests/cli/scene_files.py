"""Writers of .x and glTF files, made from the formats' descriptions."""

import base64
import json
import re
import struct
import uuid
import zlib

X_HEADER = "xof 0303txt 0032\n"
X_TOKEN = re.compile(r'//.*|"[^"]*"|<[^>]*>|\.\.\.|[-\w.]+|[{}\[\]]')
X_KEYWORDS = {"{": 10, "}": 11, "[": 14, "]": 15, "...": 18, "template": 31, "DWORD": 41, "STRING": 49, "array": 52}


def x_binary(text, float_bits=32, longest_list=1000):
    """The binary form of a text .x file in which every float has a decimal point."""
    out = bytearray(b"xof 0303bin %04d" % float_bits)
    numbers = []

    def flush():
        if numbers:
            floats = "." in numbers[0]
            code = {32: "f", 64: "d"}[float_bits] if floats else "I"
            values = map(float if floats else int, numbers)
            out.extend(struct.pack(f"<HI{len(numbers)}{code}", 7 if floats else 6, len(numbers), *values))
        numbers.clear()

    for token in X_TOKEN.findall(text[16:]):
        if re.fullmatch(r"-?\d[\d.]*", token):
            if numbers and (("." in token) != ("." in numbers[0]) or len(numbers) == longest_list):
                flush()
            numbers.append(token)
            continue
        flush()
        if token in X_KEYWORDS:
            out.extend(struct.pack("<H", X_KEYWORDS[token]))
        elif token.startswith('"'):
            out.extend(struct.pack("<HI", 2, len(token) - 2) + token[1:-1].encode() + struct.pack("<H", 20))
        elif token.startswith("<"):
            out.extend(struct.pack("<H", 5) + uuid.UUID(token[1:-1]).bytes_le)
        elif not token.startswith("//"):
            out.extend(struct.pack("<HI", 1, len(token)) + token.encode())
    flush()
    return bytes(out)


def mszip_block(data, history=b""):
    packer = zlib.compressobj(wbits=-15, zdict=history)
    packed = b"CK" + packer.compress(data) + packer.flush()
    return struct.pack("<HH", len(data), len(packed)) + packed


def x_compressed(plain, block_size=32768):
    body = plain[16:]
    starts = range(0, len(body), block_size)
    blocks = [mszip_block(body[start:start + block_size], body[:start][-32768:]) for start in starts]
    return plain[:9] + b"zip" + plain[12:16] + struct.pack("<I", len(plain)) + b"".join(blocks)


def x_mesh(positions, faces, inside="", name=""):
    vertices = ",\n".join("".join(f"{float(value)};" for value in position) for position in positions)
    corners = ",\n".join(f"{len(face)};{','.join(map(str, face))};" for face in faces)
    return f"Mesh {name} {{\n{len(positions)};\n{vertices};\n{len(faces)};\n{corners};\n{inside}\n}}\n"


class Gltf:
    """A glTF with one buffer. Its JSON is self.json, for tests to change."""

    COMPONENT_TYPES = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
    TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

    def __init__(self):
        self.json = {"asset": {"version": "2.0"}}
        self.data = b""

    def add(self, kind, **item):
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def view(self, data, **more):
        offset = len(self.data)
        self.data += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=offset, byteLength=len(data), **more)

    def accessor(self, code, items, **more):
        rows = [item if isinstance(item, (list, tuple)) else [item] for item in items]
        view = self.view(b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows))
        return self.add(
            "accessors", bufferView=view, componentType=self.COMPONENT_TYPES[code], count=len(rows),
            type=self.TYPES[len(rows[0])], **more,
        )

    def mesh(self, positions, attributes=None, **primitive):
        primitive["attributes"] = {"POSITION": self.accessor("f", positions), **(attributes or {})}
        return self.add("meshes", primitives=[primitive])

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps({**self.json, "buffers": [{"byteLength": len(self.data), "uri": uri}]}, indent=1)

    def glb(self):
        text = json.dumps({**self.json, "buffers": [{"byteLength": len(self.data)}]}, separators=(",", ":")).encode()
        chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", self.data)]
        body = b"".join(struct.pack("<I", len(data)) + kind + data for kind, data in chunks)
        return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body
